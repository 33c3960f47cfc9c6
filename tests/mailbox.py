"""Runs nostr-sdk's relay, which has no command of its own: mailbox.py ADDRESS PORT FOLDER."""

import asyncio
import sys

import nostr_sdk


async def serve(address: str, port: int, folder: str) -> None:
    # Without this, every write hangs.
    nostr_sdk.nostr_sdk.uniffi_set_event_loop(asyncio.get_running_loop())
    database = await nostr_sdk.NostrLmdb.open(folder)
    relay = nostr_sdk.LocalRelayBuilder().addr(address).port(port).database(database).build()
    await relay.run()
    await asyncio.Event().wait()


asyncio.run(serve(sys.argv[1], int(sys.argv[2]), sys.argv[3]))
