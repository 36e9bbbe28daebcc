"""TLS 1.3 with a throwaway certificate. Trust comes from the seat keys, which sign its hash."""

import hashlib
import os
import ssl
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from ono99lan.errors import UserError


@cache
def caller_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


@cache
def listener_context() -> tuple[ssl.SSLContext, bytes]:
    """A context with this run's certificate, and that certificate's hash."""
    password = os.urandom(24).hex().encode()
    pem = _make_certificate(password)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    _load(context, pem, password)
    certificate, footer, _key = pem.decode().partition(ssl.PEM_FOOTER)
    return context, hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate + footer)).digest()


def _make_certificate(password: bytes) -> bytes:
    # With -P, no file beside it can be taken for a library.
    command = [sys.executable, "-P", str(Path(__file__).with_name("certificate.py"))]
    try:
        # In a session of its own, Ctrl-C reaches the game alone.
        made = subprocess.run(
            command, input=password, capture_output=True, check=True, start_new_session=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise UserError("no_certificate") from None
    return made.stdout


def _load(context: ssl.SSLContext, pem: bytes, password: bytes) -> None:
    """`ssl` reads keys from files only. Linux has files in memory, which work on a full disk too."""
    try:
        if (memfd_create := getattr(os, "memfd_create", None)) and os.path.isdir("/proc/self/fd"):
            with open(memfd_create("certificate"), "wb", buffering=0) as file:
                file.write(pem)
                context.load_cert_chain(f"/proc/self/fd/{file.fileno()}", password=password)
            return
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "certificate.pem")
            with open(path, "wb") as on_disk:
                on_disk.write(pem)
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise UserError("no_temporary_file", cause=error.strerror) from None
