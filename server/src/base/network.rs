//! The addresses at which other devices can reach this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A laptop changes network while it serves, so what was found is kept only this long.
const FRESH_FOR: Duration = Duration::from_secs(5);
/// A VPN often holds the default route, and a classroom can't reach it.
const TUNNELS: [&str; 5] = ["tun", "utun", "wg", "wireguard", "openvpn"];
const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware"];

pub struct Network {
    listening: SocketAddr,
    found: Mutex<Option<(Instant, Vec<IpAddr>)>>,
}

impl Network {
    pub fn new(listening: SocketAddr) -> Network {
        Network { listening, found: Mutex::default() }
    }

    /// The likeliest first.
    pub fn addresses(&self) -> Vec<IpAddr> {
        let ip = self.listening.ip();
        if !ip.is_unspecified() {
            return if ip.is_loopback() { Vec::new() } else { vec![ip] };
        }
        let mut found = self.found.lock();
        found.take_if(|(at, _)| at.elapsed() > FRESH_FOR);
        found.get_or_insert_with(|| (Instant::now(), ranked(interfaces(), default_route()))).1.clone()
    }

    pub fn urls(&self) -> Vec<String> {
        self.addresses().into_iter().map(|ip| url((ip, self.listening.port()).into())).collect()
    }
}

pub fn url(address: SocketAddr) -> String {
    format!("http://{address}/")
}

/// Where this computer itself reaches a listener.
pub fn local_address(listening: SocketAddr) -> SocketAddr {
    if listening.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, listening.port()).into() } else { listening }
}

fn interfaces() -> Vec<(String, IpAddr)> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local() && it.is_oper_up());
    usable.map(|it| (it.name.to_lowercase(), it.ip())).collect()
}

/// Connecting a UDP socket only picks its route; nothing is sent. The address is one kept for documentation.
fn default_route() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(198, 51, 100, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn ranked(mut interfaces: Vec<(String, IpAddr)>, default_route: Option<IpAddr>) -> Vec<IpAddr> {
    interfaces.sort_by_key(|(name, ip)| {
        let is_among = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        (is_among(&TUNNELS), Some(*ip) != default_route, is_among(&VIRTUAL))
    });
    interfaces.into_iter().map(|(_, ip)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classrooms_address_comes_before_a_virtual_machines_a_containers_and_a_vpns() {
        let [other, wifi] = ["192.168.56.1", "192.168.1.20"].map(|ip| ip.parse().unwrap());
        for (name, route) in [("ethernet 2", Some(wifi)), ("vmware network adapter", None), ("tun0", Some(other))] {
            assert_eq!(ranked(vec![(name.into(), other), ("wi-fi".into(), wifi)], route), [wifi, other], "{name}");
        }
    }

    #[test]
    fn a_listener_on_one_address_is_reached_only_there() {
        let urls = |listening: &str| Network::new(listening.parse().unwrap()).urls();
        assert_eq!(urls("127.0.0.1:8080"), [""; 0]);
        assert_eq!(urls("192.168.1.20:8080"), ["http://192.168.1.20:8080/"]);
    }
}
