; What TypeScript adds to ecmascript.scm.
[(function_type) (constructor_type) (call_signature) (construct_signature)] @block
(object_type) @members

(function_declaration name: (_) @name return_type: (_) @type) @define.function
(method_definition name: (property_identifier) @name return_type: (_) @type) @define.method
(variable_declarator name: (identifier) @name value: (arrow_function return_type: (_) @type)) @define.function
(function_signature name: (_) @name @bodiless parameters: (_) @parameters return_type: (_)? @type) @define.function
(method_signature name: (_) @name @bodiless parameters: (_) @parameters return_type: (_)? @type) @define.method
(abstract_method_signature name: (_) @name @bodiless parameters: (_) @parameters return_type: (_)? @type) @define.method

(abstract_class_declaration name: (_) @name) @define.type
(interface_declaration name: (_) @name) @define.type
(enum_declaration name: (_) @name) @define.type
(type_alias_declaration name: (_) @name value: (object_type) @members) @define.type
(type_alias_declaration name: (_) @name value: (_) @base) @define.type
(class_declaration name: (_) @name (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)])) @define.type
(abstract_class_declaration name: (_) @name (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)])) @define.type
(interface_declaration name: (_) @name (extends_type_clause type: (_) @base)) @define.type
(internal_module name: (identifier) @name body: (_) @members) @define.namespace
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @define.constant)

(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @define.field
(property_signature name: (_) @name type: (_)? @type) @define.field
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name @promoted) @define.parameter
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name @promoted) @define.parameter
(required_parameter pattern: (identifier) @name type: (_)? @type value: (_)? @value) @define.parameter
(optional_parameter pattern: (identifier) @name type: (_)? @type) @define.parameter
(variable_declarator name: (identifier) @name type: (_) @type) @define.variable
(as_expression (_) (_) @type) @typed
(call_expression function: (non_null_expression [(identifier) @call (member_expression property: (_) @call)]) arguments: (_) @arguments)

; On screen
(type_identifier) @typename
