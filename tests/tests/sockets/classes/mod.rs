mod cards;
mod teaching;
mod tournaments;
