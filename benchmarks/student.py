"""A student without a browser: a real session, spoken over Streamlit's websocket."""

import asyncio
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Student:
    """Each move is timed until the page shows it, or a later move that replaced it."""

    def __init__(self, socket: ClientConnection, cookie: str) -> None:
        self.cookie = cookie
        self.waits: list[tuple[float, float]] = []  # when a move was made, and how long it took
        self.errors: list[str] = []
        self.answers = 0
        self.query = ""
        self.pictures = 0
        self._socket = socket
        self._page = self._noise_slider = ""
        self._cached: set[str] = set()
        self._pending: list[float] = []
        self._noise: float | None = None
        self._answered = asyncio.Event()

    async def open(self, link: str) -> None:
        parts = urlsplit(link)
        self._page, self.query, self._noise = parts.path.strip("/"), parts.query, None
        await self._rerun(BackMsg())

    async def set_noise(self, noise: float) -> None:
        message, self._noise = BackMsg(), noise
        slider = message.rerun_script.widget_states.widgets.add(id=self._noise_slider)
        slider.double_array_value.data.append(noise)
        await self._rerun(message)

    async def answered(self, timeout: float = 120) -> float:
        """Wait for the last move's answer, and return how long it took."""
        await asyncio.wait_for(self._answered.wait(), timeout)
        return self.waits[-1][1]

    async def _rerun(self, message: BackMsg) -> None:
        state = message.rerun_script
        state.query_string, state.page_name = self.query, self._page
        state.cached_message_hashes.extend(self._cached)
        self._answered.clear()
        self._pending.append(time.monotonic())
        await self._socket.send(message.SerializeToString())

    async def listen(self) -> None:
        async for raw in self._socket:
            assert isinstance(raw, bytes)
            self._hear(ForwardMsg.FromString(raw))

    def _hear(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if element.HasField("bidi_component") and "shell" not in element.bidi_component.id:
            self.pictures += 1
        elif message.metadata.cacheable:  # as a browser does, spare the server sending it again
            self._cached.add(message.hash)
        if element.slider.label == "Noise":
            self._noise_slider = element.slider.id
        if element.HasField("exception") or element.alert.format == element.alert.ERROR:
            self.errors.append(element.exception.message or element.alert.body)
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        finished = message.WhichOneof("type") == "script_finished"
        if finished and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            self.answers += 1
            if self._noise is None or self._noise == float(parse_qs(self.query)["noise"][0]):
                self.waits += [(made, time.monotonic() - made) for made in self._pending]
                self._pending.clear()
                self._answered.set()


def _cookie(url: str) -> str:
    """The cookie with which a proxy ties this browser to one process."""
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        cookies = response.headers.get_all("Set-Cookie") or []
    return "; ".join(cookie.split(";")[0] for cookie in cookies if cookie.startswith("LAB="))


@asynccontextmanager
async def student(url: str) -> AsyncIterator[Student]:
    cookie = await asyncio.to_thread(_cookie, url)
    async with connect(
        f"{url.replace('http', 'ws', 1)}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        additional_headers={"Cookie": cookie} if cookie else None,
        compression=None,
        max_size=None,
        open_timeout=60,
        ping_interval=None,
        proxy=None,
    ) as socket:
        joined = Student(socket, cookie)
        listening = asyncio.create_task(joined.listen())
        try:
            yield joined
        finally:
            listening.cancel()
