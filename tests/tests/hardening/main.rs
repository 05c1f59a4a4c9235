//! Load, limits, faults and hosting, against the real binary. `-- --ignored` runs the few that take minutes.

mod backups;
mod damage;
mod database;
mod dates;
mod desktop;
mod faults;
mod fuzz;
mod limits;
mod load;
mod power;
mod proxy;
mod support;
mod watching;
