; What only JavaScript's grammar has.
(formal_parameters (identifier) @define.parameter)
(class_declaration name: (_) @name (class_heritage (_) @base)) @define.type
(class name: (_) @name (class_heritage (_) @base)) @define.type
(field_definition property: (_) @name value: (_)? @value) @define.field
