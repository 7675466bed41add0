id: appengine-vendor
language: python
message: Packages come from `requirements.txt`, and no longer from a folder in the app.
corner: The folder is left for you to delete. What pip did not install there must be required by hand.
files: ["**/appengine_config.py"]
rule: { kind: expression_statement, has: { pattern: $ADD($$$) } }
where: { ADD: { resolves: google.appengine.ext.vendor.add } }
fix: ""
examples:
  - path: appengine_config.py
    before: |
      from google.appengine.ext import vendor
      vendor.add('lib')
      appstats_DEBUG = True
    after: |
      appstats_DEBUG = True
