(comment) @comment
(func_literal) @function
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case)
  (type_case) (default_case) (communication_case) (function_type)] @block

(package_clause (package_identifier) @main)
(import_spec !name path: (_) @module) @define.import
(import_spec name: (package_identifier) @name path: (_) @module) @define.import
(import_spec name: (dot) @wildcard path: (_) @module)

(function_declaration name: (_) @name parameters: (_) @parameters) @define.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name parameters: (_) @parameters) @define.method
(method_elem name: (_) @name @bodiless parameters: (_) @parameters) @define.method
(function_declaration name: (_) @name result: [(parameter_list . (parameter_declaration type: (_) @type)) (_simple_type) @type]) @define.function
(method_declaration name: (_) @name result: [(parameter_list . (parameter_declaration type: (_) @type)) (_simple_type) @type]) @define.method
(method_elem name: (_) @name result: [(parameter_list . (parameter_declaration type: (_) @type)) (_simple_type) @type]) @define.method
(assignment_statement left: (expression_list . (identifier) @name) right: (expression_list . (func_literal) @value)) @define.variable

(type_spec name: (_) @name) @define.type
(type_alias name: (_) @name type: (_) @base) @define.type
(type_spec name: (_) @name type: [
  (struct_type (field_declaration_list (field_declaration !name type: (_) @base)))
  (interface_type (type_elem) @base)
  [(type_identifier) (qualified_type) (slice_type) (map_type)] @base]) @define.type
(field_declaration name: (_) @name type: (_) @type) @define.field
(field_declaration !name type: [(type_identifier) @name (qualified_type name: (_) @name)] @type) @define.field

(parameter_declaration name: (_) @name type: (_) @type) @define.parameter
(variadic_parameter_declaration name: (_) @name) @define.parameter
(const_spec name: (identifier) @name type: (_)? @type) @define.constant
(var_spec name: (identifier) @name type: (_)? @type value: (expression_list . (_) @value)?) @define.variable
(short_var_declaration left: (expression_list . (identifier) @name) right: (expression_list . (_) @value)) @define.variable
(short_var_declaration left: (expression_list "," . (identifier) @name)) @define.variable
(range_clause left: (expression_list (identifier) (identifier) @name) ":=" right: (_) @elements) @define.variable
(range_clause left: (expression_list . (identifier) @name) ":=") @define.variable
(receive_statement left: (expression_list (identifier) @name) ":=") @define.variable
(type_switch_statement alias: (expression_list (identifier) @define.variable))

(call_expression function: [(identifier) @call (selector_expression field: (_) @call)] arguments: (_) @arguments)
(composite_literal type: (_) @type) @typed
; Only `new` and `make` take a type.
(argument_list . [(type_identifier) (qualified_type) (generic_type) (slice_type) (map_type) (channel_type)] @type) @typed
(type_assertion_expression type: (_) @type) @typed

; On screen
[(identifier) (field_identifier) (package_identifier)] @identifier
(type_identifier) @typename
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @literal
  body: (literal_value (keyed_element . (literal_element (identifier) @label))))
(assignment_statement left: (expression_list (_) @written))
(inc_statement (_) @written)
(dec_statement (_) @written)
(unary_expression operator: "&" operand: [(identifier) (selector_expression) (index_expression)] @address)
