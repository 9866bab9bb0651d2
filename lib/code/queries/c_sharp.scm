(comment) @comment
[(lambda_expression) (anonymous_method_expression)] @function
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement)] @block

(using_directive !name [(identifier) (qualified_name)] @module @wildcard)
(using_directive name: (_) @name (qualified_name qualifier: (_) @module name: (identifier) @member)) @define.import
(namespace_declaration name: (_) @name) @define.namespace
(file_scoped_namespace_declaration name: (_) @name @rest) @define.namespace

(method_declaration returns: (_) @type name: (_) @name parameters: (_) @parameters) @define.method
(method_declaration name: (_) @name @bodiless !body) @define.method
(method_declaration . (modifier "private") @private name: (_) @name) @define.method
(method_declaration name: (_) @name parameters: (parameter_list . (parameter (modifier) @static)) (#eq? @static "this")) @define.method
(constructor_declaration name: (_) @name parameters: (_) @parameters) @define.method
(local_function_statement type: (_) @type name: (_) @name parameters: (_) @parameters) @define.function
[(event_declaration) (operator_declaration) (conversion_operator_declaration) (destructor_declaration) (indexer_declaration)] @function
(class_declaration name: (_) @name) @define.type
(struct_declaration name: (_) @name) @define.type
(interface_declaration name: (_) @name) @define.type
(record_declaration name: (_) @name) @define.type
(enum_declaration name: (_) @name) @define.type
(delegate_declaration name: (_) @name) @define.type
(class_declaration name: (_) @name (base_list (_) @base)) @define.type
(struct_declaration name: (_) @name (base_list (_) @base)) @define.type
(interface_declaration name: (_) @name (base_list (_) @base)) @define.type
(record_declaration name: (_) @name (base_list (_) @base)) @define.type

(enum_member_declaration name: (_) @name) @define.constant
(property_declaration name: (_) @name [(arrow_expression_clause) (accessor_list (accessor_declaration body: (_)))]) @define.method
(property_declaration type: (_) @type name: (_) @name) @define.field
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
(class_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
(variable_declaration type: (_) @type (variable_declarator name: (_) @name)) @define.variable
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @name "=" . (_) @value)) @define.variable
(parameter type: (_)? @type name: (_) @name) @define.parameter
(parameter_list name: (_) @define.parameter)
(implicit_parameter) @define.parameter
(catch_declaration type: (_) @type name: (_) @name) @define.parameter
(foreach_statement type: (_) @type left: (identifier) @define.variable right: (_) @elements)
(declaration_expression type: (_) @type name: (_) @name) @define.variable
(declaration_pattern type: (_) @type name: (_) @name) @define.variable
(tuple_pattern name: (_) @define.variable)

(invocation_expression
  function: [
    (identifier) @call
    (generic_name (identifier) @call)
    (member_access_expression name: [(identifier) @call (generic_name (identifier) @call)])
    (conditional_access_expression (member_binding_expression name: [(identifier) @call (generic_name (identifier) @call)]))]
  arguments: (_) @arguments)
(object_creation_expression
  type: [(identifier) @new (generic_name (identifier) @new) (qualified_name name: [(identifier) @new (generic_name (identifier) @new)])]
  arguments: (_)? @arguments)
(constructor_initializer ["base" "this"] @call (argument_list) @arguments)
(object_creation_expression type: (_) @type initializer: (_)) @typed
(parenthesized_expression (cast_expression type: (_) @type)) @typed

; On screen
[(identifier) (implicit_parameter)] @identifier
(variable_declaration type: (identifier) @typename)
(parameter type: (identifier) @typename)
(property_declaration type: (identifier) @typename)
(method_declaration returns: (identifier) @typename)
(type_argument_list (identifier) @typename)
(argument name: (_) @label)
(object_creation_expression type: (_) @literal initializer: (initializer_expression (assignment_expression left: (identifier) @label)))
(assignment_expression left: (_) @written)
(postfix_unary_expression (_) @written ["++" "--"])
(prefix_unary_expression ["++" "--"] (_) @written)
(argument ["ref" "out"] (_) @address)
