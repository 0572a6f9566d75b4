"""The server that the class's phones talk to, and its one page. The only aiohttp."""
