(comment) @comment
(decorator) @preamble
(lambda) @function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @block
(return_statement (_) @return)
(global_statement (identifier) @outer)
(nonlocal_statement (identifier) @outer)

(import_statement name: (dotted_name) @module)
(import_statement name: (dotted_name . (identifier) @module)) @define.import
(import_statement name: (aliased_import name: (_) @module alias: (_) @name)) @define.import
(import_from_statement module_name: (_) @module name: (dotted_name (identifier) @name @member)) @define.import
(import_from_statement module_name: (_) @module name: (aliased_import name: (_) @member alias: (_) @name)) @define.import
(import_from_statement module_name: (_) @module (wildcard_import) @wildcard)

(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @define.function
(decorated_definition (decorator [(identifier) (attribute)] @bodiless (#match? @bodiless "overload$"))
  (function_definition name: (_) @name) @define.function)
(class_definition name: (_) @name) @define.type
(class_definition name: (_) @name superclasses: (argument_list [(identifier) (attribute) (subscript)] @base)) @define.type

(parameters [(identifier) @name (list_splat_pattern (identifier) @name) (dictionary_splat_pattern (identifier) @name)] @define.parameter)
(lambda_parameters [(identifier) @name (list_splat_pattern (identifier) @name) (dictionary_splat_pattern (identifier) @name)] @define.parameter)
(default_parameter name: (identifier) @name) @define.parameter
(typed_parameter . (identifier) @name type: (_) @type) @define.parameter
(typed_parameter . [(list_splat_pattern (identifier) @name) (dictionary_splat_pattern (identifier) @name)]) @define.parameter
(typed_default_parameter name: (_) @name type: (_) @type) @define.parameter

(assignment left: [(identifier) @hoisted (attribute object: (identifier) attribute: (_) @name)] type: (_)? @type right: (_)? @value) @define.variable
(for_statement left: (identifier) @hoisted @define.variable right: (_) @elements)
(for_in_clause left: (identifier) @define.parameter right: (_) @elements)
(for_in_clause left: [(pattern_list (identifier) @define.parameter) (tuple_pattern (identifier) @define.parameter)])
(pattern_list (identifier) @hoisted @define.variable)
(tuple_pattern (identifier) @hoisted @define.variable)
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @hoisted)) @define.variable
(named_expression name: (_) @hoisted value: (_) @value) @define.variable

(call function: [(identifier) @call (attribute attribute: (_) @call)] arguments: (_) @arguments)
(decorator [(identifier) @call (attribute attribute: (_) @call)])

; On screen
(identifier) @identifier
(keyword_argument name: (_) @label)
(assignment left: (_) @written)
(augmented_assignment left: (_) @written)
(delete_statement (_) @written)
