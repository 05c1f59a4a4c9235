pub mod headcount;
