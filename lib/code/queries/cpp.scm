; What C++ adds to c.scm.
(lambda_expression) @function
[(for_range_loop) (catch_clause) (if_statement)] @block
(template_parameter_list) @preamble

(namespace_definition name: [(namespace_identifier) @name (nested_namespace_specifier (namespace_identifier) @name .)]) @define.namespace
(class_specifier name: [(type_identifier) @name (template_type name: (_) @name) (qualified_identifier name: (type_identifier) @name)] body: (_)) @define.type
(struct_specifier name: [(template_type name: (_) @name) (qualified_identifier name: (type_identifier) @name)] body: (_)) @define.type
(class_specifier name: [(type_identifier) @name (template_type name: (_) @name) (qualified_identifier name: (type_identifier) @name)]
  (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)) @define.type
(struct_specifier name: (type_identifier) @name (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)) @define.type
(alias_declaration name: (_) @name type: (_) @base) @define.type

; TEST_F(Fixture, Name) { … } makes a method of its fixture.
(function_definition !type
  declarator: (function_declarator declarator: (identifier) @name parameters: (parameter_list . (parameter_declaration type: (_) @owner !declarator)))
  (#match? @name "^[A-Z_]+$")) @define.function
(declaration !type declarator: (function_declarator) @declarator) @define.variable
(declaration type: (placeholder_type_specifier) declarator: (init_declarator value: (_) @value) @declarator) @define.variable
(optional_parameter_declaration type: (_) @type declarator: (_) @declarator) @define.parameter
(for_range_loop type: (_) @type declarator: (_) @declarator @define.variable right: (_) @elements)
(structured_binding_declarator (identifier) @define.variable)

(call_expression
  function: [
    (template_function name: (_) @call)
    (field_expression field: (template_method name: (_) @call))
    (qualified_identifier name: [
      (identifier) @call
      (template_function name: (_) @call)
      (qualified_identifier name: [(identifier) @call (template_function name: (_) @call) (qualified_identifier name: (identifier) @call)])])]
  arguments: (_) @arguments)
(new_expression
  type: [(type_identifier) @new (template_type name: (_) @new) (qualified_identifier name: (type_identifier) @new)]
  arguments: (_)? @arguments)
(call_expression
  function: [
    (template_function name: (_) @_name arguments: (template_argument_list . (_) @type))
    (qualified_identifier name: (template_function name: (_) @_name arguments: (template_argument_list . (_) @type)))]
  (#match? @_name "^make_(unique|shared)$|_cast$")) @typed

; On screen
(namespace_identifier) @typename
(destructor_name) @identifier
