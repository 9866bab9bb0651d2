(comment) @comment
[(anonymous_function) (arrow_function)] @function
(anonymous_class) @members
(return_statement (_) @return)
(global_declaration (variable_name) @outer)

(namespace_use_clause . [(name) @name @member (qualified_name (name) @name @member)] !alias) @module @define.import
(namespace_use_clause . [(name) @member (qualified_name (name) @member)] alias: (_) @name) @module @define.import
(namespace_use_clause ["function" "const"] (qualified_name (name) @name @member) !alias) @module @define.import
(require_expression [(_ (string_content) @module) (_ (_ (string_content) @module))])
(require_once_expression [(_ (string_content) @module) (_ (_ (string_content) @module))])
(include_expression [(_ (string_content) @module) (_ (_ (string_content) @module))])
(include_once_expression [(_ (string_content) @module) (_ (_ (string_content) @module))])
(namespace_definition name: (_) @name @rest !body) @define.namespace
(namespace_definition name: (_) @name body: (_)) @define.namespace

(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @define.function
(method_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @define.method
(method_declaration name: (_) @name @bodiless !body) @define.method
(class_declaration name: (_) @name) @define.type
(interface_declaration name: (_) @name) @define.type
(trait_declaration name: (_) @name) @define.type
(enum_declaration name: (_) @name) @define.type
(class_declaration name: (_) @name [(base_clause (_) @base) (class_interface_clause (_) @base)]) @define.type
(interface_declaration name: (_) @name (base_clause (_) @base)) @define.type
(use_declaration [(name) (qualified_name)] @mixin)

(const_element . (name) @name) @define.constant
(enum_case name: (_) @name) @define.constant
(function_call_expression function: (name) @_name arguments: (arguments . (argument (_ (string_content) @name))) (#eq? @_name "define")) @define.constant
(property_declaration type: (_)? @type (property_element name: (variable_name (name) @name))) @define.field
(property_promotion_parameter type: (_)? @type name: (variable_name) @name @promoted) @define.parameter
(simple_parameter type: (_)? @type name: (_) @name) @define.parameter
(variadic_parameter name: (_) @name) @define.parameter
(catch_clause type: (_) @type name: (_) @hoisted @define.variable)
(assignment_expression left: [(variable_name) @hoisted (member_access_expression object: (variable_name) name: (name) @name)] right: (_) @value) @define.variable
(foreach_statement "as" . [(variable_name) @hoisted @define.variable (by_ref (variable_name) @hoisted @define.variable) (pair (variable_name) @hoisted @define.variable)])
(list_literal (variable_name) @hoisted @define.variable)
(static_variable_declaration name: (_) @hoisted) @define.variable

(function_call_expression function: [(name) @call (qualified_name (name) @call)] arguments: (_) @arguments)
(member_call_expression name: (name) @call arguments: (_) @arguments)
(nullsafe_member_call_expression name: (name) @call arguments: (_) @arguments)
(scoped_call_expression name: (name) @call arguments: (_) @arguments)
(object_creation_expression [(name) @new (qualified_name (name) @new)] (arguments)? @arguments)

; On screen
[(variable_name) (name)] @identifier
(named_type (name) @typename)
(argument name: (_) @label)
(assignment_expression left: (_) @written)
(augmented_assignment_expression left: (_) @written)
(update_expression argument: (_) @written)
(by_ref (_) @address)
