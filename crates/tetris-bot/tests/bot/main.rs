//! The engine, through its public interface. The modules make one program, so that it is linked only once.

mod classic;
mod finder;
mod gravity;
mod league;
mod levels;
mod movegen;
mod perfect;
mod plain;
mod search;
mod support;
mod timing;
mod tune;
