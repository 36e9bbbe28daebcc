"""A program that makes a self-signed certificate, and writes it out with its key, both as PEM.

The key is encrypted with the password that it reads. It is a program of its own because the library would
otherwise hold a sixth of the game's memory all evening, for a job that is done once.
"""

import datetime
import sys

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def certificate_and_key(password: bytes) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "ono99lan")])
    # Nobody checks the dates, and a laptop's clock may be wrong.
    start, end = datetime.datetime(2020, 1, 1), datetime.datetime(2049, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, end)
    return builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM) + key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(certificate_and_key(sys.stdin.buffer.read()))
