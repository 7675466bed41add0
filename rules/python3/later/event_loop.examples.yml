- before: |
    import asyncio

    asyncio.get_event_loop().run_until_complete(main())
  after: |
    import asyncio

    def _event_loop():  # pragma: no cover
        """Gives this thread's event loop, which is made on first use."""
        try:
            return asyncio.get_event_loop()
        except RuntimeError:
            loop = asyncio.new_event_loop()
            asyncio.set_event_loop(loop)
            return loop


    _event_loop().run_until_complete(main())
- unchanged: |
    import asyncio
    async def now():
        return asyncio.get_event_loop().time()
