[(line_comment) (block_comment)] @comment
(attribute_item) @preamble
(closure_expression) @function
[(block) (for_expression) (match_arm) (if_expression) (while_expression)] @block

(use_declaration argument: [(identifier) @name @member @module (scoped_identifier name: (identifier) @name @member @module)]) @define.import
(use_list [(identifier) @name @member @module (scoped_identifier name: (identifier) @name @member @module)]) @define.import
(use_as_clause path: [(identifier) @member @module (scoped_identifier name: (identifier) @member @module)] alias: (_) @name) @define.import
(scoped_use_list path: [(identifier) @name @member @module (scoped_identifier name: (identifier) @name @member @module)] list: (use_list (self))) @define.import
(use_wildcard) @module @wildcard
(mod_item name: (_) @module !body) @define.import
(mod_item name: (_) @name body: (_)) @define.namespace

(function_item name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @define.function
(function_signature_item name: (_) @name @bodiless parameters: (_) @parameters return_type: (_)? @type) @define.function
(macro_definition name: (_) @name) @define.macro
(struct_item name: (_) @name) @define.type
(enum_item name: (_) @name) @define.type
(union_item name: (_) @name) @define.type
(trait_item name: (_) @name) @define.type
(trait_item name: (_) @name bounds: (trait_bounds (_) @base)) @define.type
(type_item name: (_) @name type: (_) @base) @define.type
(impl_item trait: (_)? @base type: [
  (type_identifier) @name
  (scoped_type_identifier name: (_) @name)
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
  (reference_type type: [(type_identifier) @name (generic_type type: (type_identifier) @name)])]) @members @define.extension
(impl_item) @members

(enum_variant name: (_) @name) @define.constant
(const_item name: (_) @name type: (_) @type) @define.constant
(static_item name: (_) @name type: (_) @type) @define.variable
(field_declaration name: (_) @name type: (_) @type) @define.field
(parameter pattern: (identifier) @name type: (_) @type) @define.parameter
(closure_parameters (identifier) @define.parameter)
(let_declaration pattern: (identifier) @name type: (_)? @type value: (_)? @value) @define.variable
(let_declaration pattern: (tuple_struct_pattern type: (_) (identifier) @name) value: (_) @value) @define.variable
(let_condition pattern: (tuple_struct_pattern type: (_) @_wrapper (identifier) @name) value: (_) @value (#any-of? @_wrapper "Some" "Ok")) @define.variable
(for_expression pattern: (identifier) @define.variable value: (_) @elements)
(tuple_struct_pattern type: (_) (identifier) @name @define.variable (#match? @name "^[a-z_]"))
(match_pattern . (identifier) @name @define.variable (#match? @name "^[a-z_]"))
(tuple_pattern (identifier) @name @define.variable (#match? @name "^[a-z_]"))
(slice_pattern (identifier) @define.variable)
(ref_pattern (identifier) @define.variable)
(mut_pattern (identifier) @define.variable)
(reference_pattern (identifier) @define.variable)
(field_pattern [name: (shorthand_field_identifier) @name pattern: (identifier) @name]) @define.variable

(call_expression
  function: [
    (identifier) @call
    (scoped_identifier name: (_) @call)
    (field_expression field: (field_identifier) @call)
    (generic_function function: [(identifier) @call (scoped_identifier name: (_) @call) (field_expression field: (_) @call)])]
  arguments: (_) @arguments)
(macro_invocation macro: [(identifier) @call (scoped_identifier name: (_) @call)] (token_tree) @tokens)
(token_tree (identifier) @call . (token_tree . "(") @tokens)
(token_tree (identifier) @call . "!" . (token_tree) @tokens)
(struct_expression name: (_) @type) @typed

; On screen
[(identifier) (field_identifier) (shorthand_field_identifier)] @identifier
(type_identifier) @typename
(struct_expression name: (_) @literal body: (field_initializer_list (field_initializer field: (_) @label)))
(assignment_expression left: (_) @written)
(compound_assignment_expr left: (_) @written)
(reference_expression value: [(identifier) (field_expression) (index_expression)] @address)
