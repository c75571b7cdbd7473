"""The routes. They are the page's own, and no part of the public API."""

import asyncio
import contextlib
import mimetypes
import socket
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from tenfold import TenfoldError, UnknownVariantError
from tenfold.movegen.notation import placement
from tenfold.movegen.notation.fen import MAX_LENGTH
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.web import diagrams, editor, pictures, views
from tenfold.web.game import Game
from tenfold.web.guard import MAX_SOCKET_MESSAGE, Guard
from tenfold.web.messages import Edit, NewGame
from tenfold.web.registry import Registry
from tenfold.web.store import NoSuchGameError, Store
from tenfold.web.views import Json

_routes = APIRouter(prefix="/api")


async def _registry(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.registry
    return registry


async def _variant(name: str) -> Variant:
    return catalog.find(name)


Games = Annotated[Registry, Depends(_registry)]
Named = Annotated[Variant, Depends(_variant)]


def _svg(text: str) -> Response:
    return Response(text, media_type="image/svg+xml", headers={"Cache-Control": "max-age=60"})


def _piece(variant: Variant, piece: int) -> int:
    if piece not in variant.all_pieces():
        raise TenfoldError(f"{variant.name} has no such piece")
    return piece


@_routes.get("/variants")
def gallery() -> list[Json]:
    return views.gallery()


@_routes.get("/variants/{name}")
def rules(variant: Named) -> Json:
    return views.rules(variant)


@_routes.get("/variants/{name}/pieces/{piece}.svg")
async def picture(variant: Named, piece: int) -> Response:
    return _svg(pictures.document(variant, _piece(variant, piece)))


@_routes.get("/variants/{name}/moves/{piece}.svg")
async def moves(variant: Named, piece: int) -> Response:
    return _svg(diagrams.of_moves(variant, _piece(variant, piece)))


@_routes.get("/variants/{name}/diagram.svg")
def diagram(
    variant: Named, fen: Annotated[str, Query(max_length=MAX_LENGTH)] = "", flip: bool = False, plain: bool = False
) -> Response:
    men = placement.of_fen(variant, fen or variant.start_fen)
    return _svg(diagrams.of_position(variant, men, flipped=flip, labelled=not plain))


@_routes.post("/variants/{name}/edit")
def edit(variant: Named, change: Edit) -> Json:
    return editor.edited(variant, change)


@_routes.get("/games")
def saved_games(
    registry: Games, start: Annotated[int, Query(ge=0)] = 0, count: Annotated[int, Query(ge=1, le=100)] = 8
) -> Json:
    return registry.listing(start, count)


@_routes.post("/games")
def new_game(registry: Games, wanted: NewGame) -> Json:
    return {"id": registry.store.add(Game.new(wanted).saved())}


@_routes.post("/pgn")
async def add_pgn(registry: Games, request: Request) -> Json:
    return await asyncio.to_thread(registry.add_pgn, await request.body())


@_routes.get("/games/{name}.pgn")
def game_as_pgn(registry: Games, name: str) -> Response:
    return Response(registry.load(name).as_pgn(), media_type="text/plain")


@_routes.delete("/games/{name}")
async def delete_game(registry: Games, name: str) -> Json:
    registry.delete(name)
    return {}


@_routes.websocket("/games/{name}")
async def connect(registry: Games, name: str, websocket: WebSocket) -> None:
    outbox: asyncio.Queue[Json] = asyncio.Queue()

    async def send_all() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the page has gone, as `receive` will find
            while True:
                await websocket.send_json(await outbox.get())

    await websocket.accept()
    sender = asyncio.create_task(send_all())
    try:
        async with registry.connect(name, outbox.put_nowait) as connection:
            while (message := await websocket.receive())["type"] == "websocket.receive":
                connection.receive(message.get("text") or message.get("bytes") or "")
                await asyncio.sleep(0)
    except TenfoldError as error:
        await websocket.send_json({"type": "closed", "text": str(error)})
        await websocket.close()
    finally:
        sender.cancel()


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"error": f"{'.'.join(map(str, first['loc'][1:]))[:80]}: {first['msg']}"}, 422)
    return JSONResponse({"error": str(error)}, 404 if isinstance(error, NoSuchGameError | UnknownVariantError) else 400)


def application(store: Store, port: int) -> Guard:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text, which a browser will not run
    app = FastAPI(openapi_url=None, exception_handlers={TenfoldError: _refuse, RequestValidationError: _refuse})
    app.state.registry = Registry(store)
    app.include_router(_routes)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, port)


def serve(listener: socket.socket, store: Store) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(
        application(store, listener.getsockname()[1]),
        log_level="warning",
        lifespan="off",
        ws_max_size=MAX_SOCKET_MESSAGE,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
