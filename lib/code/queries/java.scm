[(line_comment) (block_comment)] @comment
(lambda_expression) @function
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @block

(package_declaration [(identifier) (scoped_identifier)] @module @wildcard)
(import_declaration [(identifier) (scoped_identifier)] @module (asterisk) @wildcard)
(import_declaration (scoped_identifier scope: (_) @module name: (_) @name @member) . ";") @define.import

(method_declaration type: (_) @type name: (_) @name parameters: (_) @parameters) @define.method
(method_declaration name: (_) @name @bodiless !body) @define.method
(constructor_declaration name: (_) @name parameters: (_) @parameters) @define.method
(class_declaration name: (_) @name superclass: (superclass (_) @base)?) @define.type
(interface_declaration name: (_) @name) @define.type
(enum_declaration name: (_) @name) @define.type
(record_declaration name: (_) @name) @define.type
(annotation_type_declaration name: (_) @name) @define.type
(class_declaration name: (_) @name interfaces: (super_interfaces (type_list (_) @base))) @define.type
(enum_declaration name: (_) @name interfaces: (super_interfaces (type_list (_) @base))) @define.type
(record_declaration name: (_) @name interfaces: (super_interfaces (type_list (_) @base))) @define.type
(interface_declaration name: (_) @name (extends_interfaces (type_list (_) @base))) @define.type
(object_creation_expression (class_body) @members)

(enum_constant name: (_) @name) @define.constant
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @define.constant
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @define.field
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @define.field))
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value)) @define.variable
(formal_parameter type: (_) @type name: (_) @name) @define.parameter
(spread_parameter (variable_declarator name: (_) @name)) @define.parameter
(catch_formal_parameter (catch_type) @type name: (_) @name) @define.parameter
(lambda_expression parameters: [(identifier) @define.parameter (inferred_parameters (identifier) @define.parameter)])
(enhanced_for_statement type: (_) @type name: (_) @define.variable value: (_) @elements)
(resource type: (_) @type name: (_) @name value: (_) @value) @define.variable
(instanceof_expression right: (_) @type name: (_) @name) @define.variable

(method_invocation name: (_) @call arguments: (_) @arguments)
(method_reference "::" (identifier) @call)
(explicit_constructor_invocation constructor: (_) @call arguments: (_) @arguments)
(object_creation_expression
  type: [(type_identifier) @new (scoped_type_identifier (type_identifier) @new .) (generic_type [(type_identifier) @new (scoped_type_identifier (type_identifier) @new .)])]
  arguments: (_) @arguments)
(parenthesized_expression (cast_expression type: (_) @type)) @typed

; On screen
(identifier) @identifier
(type_identifier) @typename
(assignment_expression left: (_) @written)
(update_expression (_) @written)
