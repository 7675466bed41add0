- before: |
    import json
    json.dumps(a, encoding='utf-8')
  after: |
    import json
    json.dumps(a)
- leftover: |
    import json
    json.loads(a, encoding='latin-1')
