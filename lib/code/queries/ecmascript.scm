; What JavaScript and TypeScript share.
(comment) @comment
(decorator) @preamble
[(function_expression) (generator_function)] @function
(arrow_function) @arrow
[(statement_block) (for_statement) (for_in_statement) (catch_clause)] @block
[(object) (class)] @members
(return_statement (_) @return)

(import_statement (import_clause [(identifier) @name (namespace_import (identifier) @name)]) source: (_) @module @private) @define.import
(import_statement
  (import_clause (named_imports [(import_specifier name: (_) @name @member !alias) (import_specifier name: (_) @member alias: (_) @name)]))
  source: (_) @module @private) @define.import
(export_statement
  . (export_clause [(export_specifier name: (_) @name @member !alias) (export_specifier name: (_) @member alias: (_) @name)])
  source: (_) @module) @define.import
(export_statement . (export_clause [(export_specifier name: (_) @value alias: (_) @name) (export_specifier name: (_) @name @value !alias)]) !source) @define.import
(export_statement . (namespace_export (identifier) @name) source: (_) @module) @define.import
(export_statement . source: (_) @module @wildcard)
(export_statement "default" [value: (_) @main declaration: (_) @main])
(export_statement "default" @name value: [(arrow_function) (function_expression !name) (object)] @value) @define.variable
(call_expression function: [(identifier) (import)] @_loader arguments: (arguments . (string) @module .) (#any-of? @_loader "require" "import")) @load
(assignment_expression left: (member_expression object: (identifier)) @_target right: (_) @main (#eq? @_target "module.exports"))

(function_declaration name: (_) @hoisted parameters: (_) @parameters) @define.function
(generator_function_declaration name: (_) @hoisted parameters: (_) @parameters) @define.function
(method_definition name: [(property_identifier) (private_property_identifier)] @name parameters: (_) @parameters) @define.method
(method_definition "static" @static name: (property_identifier) @name) @define.method
(class_declaration name: (_) @name) @define.type
(variable_declarator name: (identifier) @name value: (class) @members) @define.type
(class name: (_) @name) @define.type

(variable_declaration (variable_declarator name: (identifier) @hoisted) @define.variable)
(variable_declarator name: (identifier) @name value: (_)? @value) @define.variable
(variable_declarator
  name: (object_pattern [(shorthand_property_identifier_pattern) @name @member (pair_pattern key: (property_identifier) @member value: (identifier) @name)])
  value: (_) @source) @define.variable
(assignment_expression left: (member_expression property: (_) @name) right: (_) @value) @define.variable
(for_in_statement kind: _ left: (identifier) @define.variable right: (_) @elements)
(shorthand_property_identifier_pattern) @define.variable
(pair_pattern value: (identifier) @define.variable)
(array_pattern (identifier) @define.variable)
(rest_pattern (identifier) @define.variable)
(assignment_pattern left: (identifier) @name) @define.variable
(arrow_function parameter: (_) @define.parameter)
(catch_clause parameter: (identifier) @define.parameter)
(pair key: (property_identifier) @name value: (_) @value) @define.field
(shorthand_property_identifier) @name @value @define.field
(function_expression name: (_) @name parameters: (_) @parameters) @define.function

; Inheritance from before classes.
(program (expression_statement (call_expression function: (member_expression property: (_) @_name)
  arguments: (arguments . [(identifier) @name (member_expression object: (identifier) @name)] . (_) @base .)) @define.extension)
  (#any-of? @_name "inherits" "setPrototypeOf"))
(assignment_expression left: (member_expression object: (identifier) @name property: (_) @_name)
  right: [(call_expression arguments: (arguments . (_) @base)) (new_expression constructor: (_) @base)] (#eq? @_name "prototype")) @define.extension

(call_expression function: [(identifier) @call (super) @call (member_expression property: (_) @call)] arguments: (_) @arguments)
(new_expression constructor: [(identifier) @new (member_expression property: (_) @new)] arguments: (_)? @arguments)

; On screen
[(identifier) (property_identifier) (private_property_identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @identifier
(shorthand_property_identifier) @shorthand
(pair key: (property_identifier) @label)
(pair_pattern key: (property_identifier) @label)
(assignment_expression left: (_) @written)
(augmented_assignment_expression left: (_) @written)
(update_expression argument: (_) @written)
