(comment) @comment
[(block) (do_block) (lambda)] @block
(return (argument_list . (_) @return))
(method body: (body_statement (_) @return .))

(call method: (identifier) @_loader arguments: (argument_list . (string) @module) (#any-of? @_loader "require" "require_relative" "load"))

(method name: (_) @name parameters: (_)? @parameters) @define.function
(singleton_method name: (_) @name @static parameters: (_)? @parameters) @define.function
(singleton_class body: (_ (method name: (_) @name @static) @define.function))
(alias name: (identifier) @name alias: (_) @value) @define.field
(class name: [(constant) @name (scope_resolution name: (_) @name)] superclass: (superclass (_) @base)?) @define.type
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @define.type
(call !receiver method: (identifier) @_mixer arguments: (argument_list [(constant) (scope_resolution)] @mixin) (#any-of? @_mixer "include" "extend" "prepend"))
(call !receiver method: (identifier) @_maker arguments: (argument_list (simple_symbol) @symbol) (#any-of? @_maker "attr_reader" "attr_accessor" "attr")) @define.field
(call !receiver method: (identifier) @_maker arguments: (argument_list . (simple_symbol) @symbol) (#any-of? @_maker "alias_method" "define_method")) @define.field

(assignment left: (constant) @name right: (_) @value) @define.constant
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @define.field
(operator_assignment left: (instance_variable) @name operator: "||=" right: (_) @value) @define.field
(assignment left: (identifier) @hoisted right: (_) @value) @define.variable
(operator_assignment left: (identifier) @hoisted) @define.variable
(left_assignment_list (identifier) @hoisted @define.variable)
(rest_assignment (identifier) @hoisted @define.variable)
(exception_variable (identifier) @hoisted @define.variable)
(for pattern: (identifier) @hoisted @define.variable)
(method_parameters (identifier) @define.parameter)
(block_parameters (identifier) @define.parameter)
(lambda_parameters (identifier) @define.parameter)
(destructured_parameter (identifier) @define.parameter)
(optional_parameter name: (_) @name) @define.parameter
(keyword_parameter name: (_) @name) @define.parameter
(splat_parameter name: (_) @name) @define.parameter
(hash_splat_parameter name: (_) @name) @define.parameter
(block_parameter name: (_) @name) @define.parameter

(call receiver: [(constant) @new (scope_resolution name: (_) @new)] method: (identifier) @_name (#eq? @_name "new"))
(call method: [(identifier) (constant)] @call arguments: (_) @arguments)
(identifier) @call

; On screen
[(identifier) (constant) (instance_variable) (class_variable) (global_variable)] @identifier
(assignment left: (_) @written)
(operator_assignment left: (_) @written)
