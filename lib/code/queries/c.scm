; C, and the part of C++ that is C.
(comment) @comment
[(compound_statement) (for_statement)] @block
(preproc_include path: (_) @module)

(preproc_function_def name: (_) @name parameters: (_) @parameters) @define.macro
(preproc_def name: (_) @name) @define.macro
(preproc_params (identifier) @define.parameter)
(preproc_arg) @raw

(function_definition type: (_)? @type declarator: (_) @declarator) @define.function
(function_definition (storage_class_specifier "static") @private declarator: (_) @declarator) @define.function
(parameter_declaration type: (_) @type declarator: (_) @declarator) @define.parameter
(declaration type: (_) @type declarator: (_) @declarator) @define.variable
(declaration (storage_class_specifier ["static" @private "extern" @bodiless]) declarator: (_) @declarator) @define.variable
(field_declaration type: (_) @type declarator: (_) @declarator) @define.field

(struct_specifier name: (type_identifier) @name body: (_)) @define.type
(union_specifier name: (type_identifier) @name body: (_)) @define.type
(enum_specifier name: (type_identifier) @name body: (_)) @define.type
(type_definition type: [(struct_specifier !name) (union_specifier !name) (enum_specifier !name)] @members declarator: (_) @declarator) @define.type
(type_definition type: (_) @base @alias declarator: (_) @declarator) @define.type
(enumerator name: (_) @name) @define.constant

(call_expression function: [(identifier) @call (field_expression field: (field_identifier) @call)] arguments: (_) @arguments)
(parenthesized_expression (cast_expression type: (_) @type)) @typed

; On screen
[(identifier) (field_identifier)] @identifier
(type_identifier) @typename
(assignment_expression left: (_) @written)
(update_expression argument: (_) @written)
(pointer_expression operator: "&" argument: (_) @address)
(sizeof_expression) @unevaluated
