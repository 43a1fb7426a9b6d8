"""Imports an export into a real NetBox, and has NetBox trace every link.

It takes about three minutes. It needs an empty NetBox on 127.0.0.1, and empties it again. To start one:

1. Start PostgreSQL and Redis on 127.0.0.1, and `pip install netbox "psycopg[binary,pool]"` under Python 3.12.
2. Set NETBOX_ROOT, and write conf/configuration.py under it with ALLOWED_HOSTS, DATABASES, REDIS and SECRET_KEY.
   To keep it off the network, add ISOLATED_DEPLOYMENT = True, CENSUS_REPORTING_ENABLED = False,
   RELEASE_CHECK_URL = None and COPILOT_ENABLED = False.
3. Run these. The migration takes about six minutes.

       netbox migrate && netbox collectstatic --no-input && netbox createsuperuser
       gunicorn --bind 127.0.0.1:8000 --timeout 600 netbox.wsgi &
       CABLEPLAN_NETBOX=http://USER:PASSWORD@127.0.0.1:8000 pytest tests/outputs/test_netbox_live.py
"""

import json
import os
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from bs4 import BeautifulSoup
from support import OSFP, apart, csv_rows, stored
from support.deliverables import split_three_ways, through_panels
from support.exports import ETHERNET, ROUTED, export

ADDRESS = urlsplit(os.environ.get("CABLEPLAN_NETBOX", ""))
IPAM = ["ip-addresses", "prefixes", "asns", "rirs"]

pytestmark = pytest.mark.skipif(
    ADDRESS.hostname != "127.0.0.1", reason="set CABLEPLAN_NETBOX to http://USER:PASSWORD@127.0.0.1:PORT"
)


def section(kind):
    return f"{'ipam' if kind in IPAM else 'dcim'}/{kind}"


class NetBox:
    def __init__(self):
        self.cookies = HTTPCookieProcessor()
        self.opener = build_opener(self.cookies, ProxyHandler({}))
        self.ask("/login/")
        assert "/login/" not in self.post("/login/", username=ADDRESS.username, password=ADDRESS.password).url

    def ask(self, path, data=None, method=None, **headers):
        token = next((cookie.value for cookie in self.cookies.cookiejar if cookie.name == "csrftoken"), "")
        url = f"http://127.0.0.1:{ADDRESS.port}{path}"
        return self.opener.open(Request(url, data, {"X-CSRFToken": token, **headers}, method=method), timeout=600)

    def post(self, path, **fields):
        return self.ask(path, urlencode(fields).encode())

    def objects(self, kind):
        return json.load(self.ask(f"/api/{section(kind)}/?limit=0", Accept="application/json"))["results"]

    def load(self, kind, path):
        """A rejected row brings the form back, with the reasons."""
        text = path.read_text(encoding="utf-8")
        page = self.post(
            f"/{section(kind)}/import/", data=text, format="csv", csv_delimiter=",", import_method="direct"
        )
        assert not page.url.endswith("/import/"), BeautifulSoup(page, "lxml").select(".toast-body, .invalid-feedback")

    def delete(self, kind, ids):
        body = json.dumps([{"id": number} for number in ids]).encode()
        self.ask(f"/api/{section(kind)}/", body, "DELETE", **{"Content-Type": "application/json"})


@pytest.fixture
def netbox():
    """NetBox must be empty, and is left so."""
    server = NetBox()
    kinds = [*IPAM, "cables", "devices", "racks", "locations", "sites", "device-types", "device-roles", "manufacturers"]
    assert not any(map(server.objects, kinds)), "this NetBox holds data; use one that was set up for the test"
    yield server
    for kind in kinds:
        if ids := [row["id"] for row in server.objects(kind)]:
            server.delete(kind, ids)


def over_panels(ports, speed, medium, **parts):
    tree = apart(20, ports, ports, speed, hosts=2, media=[medium], structured={"over": 1}, **parts)
    del tree["floor"]["rows"][1]["height_u"]
    return tree


QSFP28 = {"form": "QSFP28", "lanes": 4, "lane_gbps": [25], "modes": ["1x100G"]}
DESIGNS = {
    "copper breakouts": ETHERNET,
    "addresses": ROUTED,
    "splitters and panels": through_panels(split_three_ways()),
    "InfiniBand and panels": through_panels(),
    "cassettes": over_panels(QSFP28, "100G", "single-mode"),
    "both connectors of a module": over_panels(OSFP, "800G", "multimode", vendors=["nvidia"]),
}


@pytest.mark.parametrize("tree", DESIGNS.values(), ids=DESIGNS)
def test_every_row_is_accepted_and_every_link_is_traced(netbox, tree, tmp_path):
    plan = stored(tree, tmp_path)
    for name, path in export(plan, "netbox", tmp_path).items():
        kind = name[3:-4]
        netbox.load(kind, path)
        assert len(netbox.objects(kind)) == len(csv_rows(path)), kind
    traced = {
        ((port["device"]["name"], port["name"]), (peer["device"]["name"], peer["name"]))
        for port in netbox.objects("interfaces")
        for peer in port["connected_endpoints"] or ()
    }
    links = [((r["a_device"], r["a_port"]), (r["z_device"], r["z_port"])) for r in csv_rows(plan / "tables/links.csv")]
    assert traced == {*links, *(link[::-1] for link in links)}
