//! Where a reply may send us. A server on the internet must not reach into the listener's network.

use std::net::{IpAddr, Ipv4Addr};

use url::{Host, Url};

/// `None` for anything but http and https.
pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// Whether `home`, which the listener chose, may lead to `to` wherever that turns out to be.
pub(crate) fn vouches_for(home: &Url, to: &Url) -> bool {
    is_local(home) || home.host() == to.host()
}

/// Whether the address itself shows that it is on this machine or a private network.
pub(crate) fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !is_public(address.into()),
        Some(Host::Ipv6(address)) => !is_public(address.into()),
        Some(Host::Domain(name)) => {
            let ending = name.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
            !name.contains('.') || ["localhost", "local", "lan", "internal"].contains(&ending)
        }
        None => true,
    }
}

/// 198.18.0.0/15 counts as public, since proxies hand it out in place of real addresses.
pub(crate) fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_shared_or_reserved =
                matches!(address.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _]);
            !(address.is_private()
                || address.is_loopback()
                || address.is_link_local()
                || is_shared_or_reserved)
        }
        IpAddr::V6(address) => match address.segments() {
            // NAT64 and 6to4 carry an IPv4 address inside.
            [0x64, 0xff9b, .., high, low] | [0x2002, high, low, ..] => {
                is_public(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(host: &str) -> Url {
        web_address(&format!("http://{host}/song.mp3")).unwrap()
    }

    #[test]
    fn every_spelling_of_a_private_address_is_local() {
        let hosts = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 \
            100.64.0.1 224.0.0.1 [::1] [::] [fd00::1] [fe80::1] [::ffff:10.0.0.1] [64:ff9b::7f00:1] \
            [2002:c0a8:101::] localhost LOCALHOST. a.localhost nas nas.local example.org@127.0.0.1";
        for host in hosts.split(' ') {
            assert!(is_local(&url(host)), "{host}");
            assert!(!vouches_for(&url("example.org"), &url(host)), "{host}");
        }
        for host in ["example.org", "203.0.113.5", "172.32.0.1", "[2001:db8::1]", "198.18.0.7"] {
            assert!(!is_local(&url(host)), "{host}");
        }
    }

    #[test]
    fn the_listeners_own_server_may_lead_to_its_neighbours() {
        assert!(vouches_for(&url("localhost:3000"), &url("127.0.0.1:8080")));
        assert!(vouches_for(&url("nas.example.org"), &url("nas.example.org:8080")));
    }

    #[test]
    fn only_the_web_is_an_address() {
        for text in ["file:///etc/hosts", "ftp://example.org/a", "javascript:alert(1)", "song.mp3"]
        {
            assert_eq!(web_address(text), None);
        }
    }
}
