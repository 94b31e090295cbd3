//! The rules of Fangkuai.
