- before: |
    import hmac
    hmac.new(key, data)
  after: |
    import hmac
    hmac.new(key, data, digestmod="md5")
- unchanged: |
    import hmac
    hmac.new(key, data, sha1)
