- before: |
    import ast
    if not isinstance(node, ast.Str):
        node = ast.Num(n=1)
    elif isinstance(node, (ast.Name, ast.Bytes)):
        show(node.s)
  after: |
    import ast
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        node = ast.Constant(value=1)
    elif isinstance(node, ast.Name) or (isinstance(node, ast.Constant) and isinstance(node.value, bytes)):
        show(node.value)
- leftover: |
    import ast
    class Words(ast.NodeVisitor):
        def visit_Str(self, node): pass
- leftover: |
    import ast
    HANDLERS = {ast.Num: number}
