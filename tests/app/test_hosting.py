import os
import shutil
import urllib.request
from contextlib import AsyncExitStack

import psutil
import pytest

from benchmarks.harness import haproxy, serve
from benchmarks.student import student


def test_haproxy_shares_a_class_out_and_keeps_each_student_with_one_process(run_async):
    if not shutil.which("haproxy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("HAProxy is not installed.")

    async def attend(proxy):
        async with AsyncExitStack() as stack:
            students = [await stack.enter_async_context(student(proxy.url)) for _ in range(4)]
            for seed, one in enumerate(students):
                await one.open(f"/?seed={seed}")
                await one.answered()
                await one.set_noise(0.5)
                await one.answered()
                assert one.errors == []
                assert f"seed={seed}" in one.query
            return sorted(one.cookie for one in students)

    def new_cookie(proxy, cookie):
        request = urllib.request.Request(proxy.url, headers={"Cookie": cookie})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return [text[:7] for text in reply.headers.get_all("Set-Cookie", []) if "LAB=" in text]

    with serve() as one, serve() as two, haproxy(one, two) as proxy:
        assert run_async(attend(proxy)) == ["LAB=one", "LAB=one", "LAB=two", "LAB=two"]
        # HAProxy sends a cookie only when it could not follow the one that it was given.
        assert [new_cookie(proxy, "LAB=two") for _ in range(3)] == [[], [], []]
        failed = psutil.Process(two.pid)
        failed.kill()
        failed.wait()
        assert new_cookie(proxy, "LAB=two") == ["LAB=one"]
