; What C has and C++ has not.
(macro_type_specifier name: (_) @call)
