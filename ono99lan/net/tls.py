"""TLS 1.3 with a throwaway certificate. Trust comes from the seat keys, which sign its hash."""

import datetime
import hashlib
import os
import ssl
import tempfile
from functools import cache

from ono99lan.errors import UserError


@cache
def caller_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def listener_context() -> tuple[ssl.SSLContext, bytes]:
    """A context with a new certificate, and that certificate's hash."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "ono99lan")])
    # Nobody checks the dates, and a laptop's clock may be wrong.
    start, end = datetime.datetime(2020, 1, 1), datetime.datetime(2049, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, end)
    certificate = builder.sign(key, hashes.SHA256())
    password = os.urandom(24).hex().encode()
    pem = certificate.public_bytes(serialization.Encoding.PEM) + key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    _load(context, pem, password)
    return context, hashlib.sha256(certificate.public_bytes(serialization.Encoding.DER)).digest()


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
