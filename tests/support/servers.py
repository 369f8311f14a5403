"""Real mail servers on loopback, which the tests start and stop."""

import getpass
import imaplib
import os
import re
import shutil
import socket
import socketserver
import ssl
import subprocess
import tempfile
import threading
import time
from base64 import b64decode
from contextlib import contextmanager
from email import message_from_bytes
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pbem.campaign import clock
from tests.support.post import AS_READ

HOST = "127.0.0.1"
PASSWORD = 'open "sesame"'
DOVECOT = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert(HOST)


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class Smtp:
    """Keeps what it is handed. `replies` has what to say to an address in place of 250,
    and `refusals` what to say to every MAIL or DATA."""

    def __init__(self, security="starttls"):
        self.certificate, self.names, self.refusals = CERTIFICATE, [], {}
        self.port, self.security, self.controller = free_port(), security, None
        self.delivered, self.replies, self.tries, self.drop_after = [], {}, [], None

    def start(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.certificate.configure_cert(context)
        tls = {"tls": {"ssl_context": context}, "starttls": {"tls_context": context}, "plain": {}}
        self.controller = Controller(
            self,
            hostname=HOST,
            port=self.port,
            server_hostname="localhost",
            ready_timeout=30,
            authenticator=self._authenticate,
            auth_require_tls=self.security == "starttls",
            **tls[self.security],
        )
        self.controller.start()
        return self

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def taken(self):
        """What has come since it was last asked, by address."""
        mails, self.delivered = self.delivered, []
        return [(to, message_from_bytes(raw, policy=AS_READ)) for to, raw in mails]

    def _authenticate(self, server, session, envelope, mechanism, data):
        if data.password == PASSWORD.encode():
            return AuthResult(success=True)
        return AuthResult(success=False, handled=False, message=f"535 not {data.password.decode()}")

    async def auth_XOAUTH2(self, server, words):
        expected = f"user=war@example.org\x01auth=Bearer {PASSWORD}\x01\x01"
        return AuthResult(success=b64decode(words[1]).decode() == expected, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.names.append(session.host_name)
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries.append(address)
        envelope.rcpt_tos.append(address)
        if self.drop_after is not None and len(self.delivered) >= self.drop_after:
            server.transport.abort()
        return self.replies.get(address, "250 OK") if session.authenticated else "530 Log in"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.delivered += [(to, envelope.content) for to in envelope.rcpt_tos]
        return "250 OK"


class Imap:
    """Every user name has a mailbox of its own, and the same password."""

    def __init__(self, root):
        self.root, self.port, self.tls_port = root, free_port(), free_port()

    @contextmanager
    def session(self, user):
        with imaplib.IMAP4(HOST, self.port, timeout=30) as imap:
            imap.login(user, PASSWORD)
            yield imap

    def deliver(self, user, raw, folder="INBOX"):
        with self.session(user) as imap:
            assert imap.append(folder, None, clock.now(), raw)[0] == "OK"

    def flags(self, user):
        with self.session(user) as imap:
            imap.select(readonly=True)
            return imap.fetch("1:*", "(FLAGS)")[1]


class Relay(socketserver.ThreadingTCPServer):
    """Stands before an IMAP server, to make it misbehave.

    `fault` is shown each command. It may give a reply in the server's place, with TAG for the
    command's tag; unless that reply ends with a tagged line, the relay then hangs up.
    """

    def __init__(self, imap):
        super().__init__((HOST, 0), _Relaying)
        self.imap, self.port, self.commands = imap, self.server_address[1], []
        self.fault, self.edit = lambda command: None, lambda reply: reply
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Relaying(socketserver.StreamRequestHandler):
    def handle(self):
        relay = self.server
        with socket.create_connection((HOST, relay.imap.port)) as line, line.makefile("rb") as said:
            self.wfile.write(said.readline())
            for request in self.rfile:
                tag, command = request.decode().strip().split(" ", 1)
                relay.commands.append(command)
                if (reply := relay.fault(command)) is not None:
                    self.wfile.write(reply.replace("TAG", tag).encode())
                    if not re.search("(?m)^TAG", reply):
                        return
                    continue
                line.sendall(request)
                lines = [said.readline()]
                while lines[-1] and not lines[-1].startswith(tag.encode()):
                    lines.append(said.readline())
                self.wfile.write(relay.edit(b"".join(lines)))
                if not lines[-1]:
                    return


_CONFIG = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
listen = {host}
protocols = imap
default_login_user = {login_user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
ssl_cert = <{root}/chain.pem
ssl_key = <{root}/chain.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = passwd-file
  args = username_format=%d {root}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/homes/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
# A process for each connection would take a third of the time of these tests.
service imap {{
  service_count = 0
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {imap.port}
  }}
  inet_listener imaps {{
    port = {imap.tls_port}
  }}
}}
"""


@contextmanager
def dovecot():
    """Dovecot 2.3. It will not handle mail as root, so then its own users stand in."""
    import grp

    with tempfile.TemporaryDirectory() as scratch:
        root, is_root = Path(scratch), os.geteuid() == 0
        imap, user = Imap(root), "dovecot" if is_root else getpass.getuser()
        group = "dovecot" if is_root else grp.getgrgid(os.getgid()).gr_name
        root.chmod(0o755)
        (root / "homes").mkdir()
        shutil.chown(root / "homes", user)
        (root / "passwords").write_text(f"example.org:{{PLAIN}}{PASSWORD}\n")
        CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(root / "chain.pem")
        users = {"user": user, "group": group, "login_user": "dovenull" if is_root else user}
        (root / "conf").write_text(_CONFIG.format(root=root, host=HOST, imap=imap, **users))
        with subprocess.Popen([DOVECOT, "-F", "-c", root / "conf"]) as server:
            try:
                while server.poll() is None and not _is_listening(imap.port):
                    time.sleep(0.02)
                assert server.poll() is None, "dovecot did not start"
                yield imap
            finally:
                server.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
