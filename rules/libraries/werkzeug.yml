id: werkzeug-urls
language: python
message: Werkzeug 3 leaves this to the standard library.
corner: The standard functions may quote a few more marks.
when: { upgrades-to: werkzeug >=3 }
operations:
  - replace:
      "{{werkzeug.urls.url_quote}}($A)": '{{urllib.parse.quote}}($A, safe="/:")'
      "{{werkzeug.urls.url_quote_plus}}($A)": "{{urllib.parse.quote_plus}}($A)"
      "{{werkzeug.urls.url_unquote}}($A)": "{{urllib.parse.unquote}}($A)"
      "{{werkzeug.urls.url_unquote_plus}}($A)": "{{urllib.parse.unquote_plus}}($A)"
      "{{werkzeug.urls.url_join}}($A, $B)": "{{urllib.parse.urljoin}}($A, $B)"
      "{{werkzeug.urls.url_parse}}($A).netloc": "{{urllib.parse.urlsplit}}($A).netloc"
      "{{werkzeug.urls.url_parse}}($A).path": "{{urllib.parse.urlsplit}}($A).path"
      "{{werkzeug.urls.url_parse}}($A).scheme": "{{urllib.parse.urlsplit}}($A).scheme"
examples:
  - files: { requirements.txt: Werkzeug==3.0.0 }
    before: |
      import urllib.parse
      from werkzeug.urls import url_parse
      is_local = not url_parse(target).netloc
    after: |
      import urllib.parse
      is_local = not urllib.parse.urlsplit(target).netloc
