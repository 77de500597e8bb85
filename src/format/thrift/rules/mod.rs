pub mod evolution;
pub mod validity;
