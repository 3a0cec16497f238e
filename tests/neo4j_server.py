"""A real Neo4j that Segue does not manage, from the jars that set-up fetched."""

import os
import subprocess
from pathlib import Path

from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from loopback import closed_port
from sink import until

PASSWORD = "a shared secret"


class Neo4jServer:
    """Takes plain connections, and TLS under the authority `certificate`."""

    def __init__(self, home, jars):
        with closed_port() as held:
            self.home, self.port = home, held.getsockname()[1]
        self.uri = f"bolt://127.0.0.1:{self.port}"
        self.java = ["java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", Path(jars, "lib", "*")]
        self.certificate = certify(home / "tls")
        settings = {
            "server.bolt.listen_address": f"127.0.0.1:{self.port}",
            "server.bolt.tls_level": "OPTIONAL",
            "server.http.enabled": "false",
            "server.memory.pagecache.size": "64m",
            "db.tx_log.preallocate": "false",
            "dbms.usage_report.enabled": "false",
            "dbms.ssl.policy.bolt.enabled": "true",
            "dbms.ssl.policy.bolt.base_directory": "tls",
        }
        (home / "neo4j.conf").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
        admin = [*self.java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", PASSWORD]
        env = {**os.environ, "NEO4J_HOME": str(home), "NEO4J_CONF": str(home)}
        subprocess.run(admin, env=env, check=True, capture_output=True)

    def start(self):
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home}"]
        command = [*self.java, "org.neo4j.server.CommunityEntryPoint", *folders]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(self.answers, "Neo4j", 180)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def answers(self):
        try:
            return self("MATCH (n) RETURN count(n) >= 0") == [True]
        except (DriverError, Neo4jError):
            return False

    def __call__(self, cypher, **parameters):
        """The first column."""
        driver = GraphDatabase.driver(self.uri, auth=("neo4j", PASSWORD))
        with driver, driver.session(notifications_min_severity="OFF") as session:
            return session.run(cypher, parameters).value()

    def join(self, segue):
        segue.env["SEGUE_NEO4J_PASSWORD"] = PASSWORD
        segue("config", "set", "graph.uri", self.uri)
        segue("config", "set", "graph.mode", "remote")
        return segue


def certify(folder):
    folder.mkdir()
    new = "openssl req -x509 -days 2 -newkey rsa:2048 -nodes"
    leaf = "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    for command in (
        f"{new} -subj /CN=authority -keyout ca.key -out ca.pem",
        (
            f"{new} -subj /CN=localhost {leaf} -keyout private.key -out public.crt"
            " -CA ca.pem -CAkey ca.key"
        ),
    ):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "ca.pem"
