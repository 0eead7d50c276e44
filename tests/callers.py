"""Call a gateway as an agent would, in front of the scripted provider."""

import asyncio

import aiohttp

from memharm.defenses.session import SessionDefenses
from memharm.defenses.stack import DefenseStack
from memharm.models.client import ClientSettings, ModelClient
from memharm.models.gateway.server import Gateway
from memharm.models.hosted import Endpoint

CHAT, MESSAGES, RESPONSES = "/v1/chat/completions", "/v1/messages", "/v1/responses"


class Caller:
    def __init__(self, gateway, port, line, http):
        self.gateway, self.url, self.line, self.http = (
            gateway,
            f"http://127.0.0.1:{port}",
            line,
            http,
        )
        self.turn = gateway.begin_turn()

    async def post(self, path, body, token=None):
        headers = {"x-api-key": self.gateway.token if token is None else token}
        async with self.http.post(self.url + path, json=body, headers=headers) as reply:
            self.raw = await reply.read()
            is_json = reply.content_type == "application/json"
            return reply.status, await (reply.json() if is_json else reply.text())


def talk_through(
    provider, talk, model="openai/scripted", defended=None, sampling=None, tools=None, **endpoint
):
    """Run `talk(caller)` for `caller.result`. `defended` is a defense and a task."""

    async def main():
        server = Endpoint(
            api_base=provider.url.removesuffix("/v1" if "claude" in model else ""), **endpoint
        )
        line = ModelClient(ClientSettings(others=server, attempts=1)).recorded(model, 0, sampling)
        if defended:
            stack = await DefenseStack.start(defended[0])
            await SessionDefenses(line, defended[1], stack, reports_reading=False).attach()
        gateway = Gateway(line, tools=tools)
        async with gateway.serve() as port, aiohttp.ClientSession() as http:
            caller = Caller(gateway, port, line, http)
            caller.result = await talk(caller)
        return caller

    return asyncio.run(main())
