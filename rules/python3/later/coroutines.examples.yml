- before: |
    import asyncio
    @asyncio.coroutine
    def fetch(lock):
        with (yield from lock):
            yield from asyncio.sleep(1)
        return (yield from first or second)
  after: |
    import asyncio
    async def fetch(lock):
        async with lock:
            await asyncio.sleep(1)
        return (await (first or second))
- leftover: |
    import asyncio
    handler = asyncio.coroutine(handler)
- leftover: |
    import asyncio
    @asyncio.coroutine
    def pause():
        yield
