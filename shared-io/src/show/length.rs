//! Gets a container's length from its type, since `Debug` tells it only by printing every item.
//!
//! `(&Measured(value)).outer_length()` calls [`KnownLength`] if the type has [`Length`]. Otherwise
//! method lookup adds a `&`, and finds [`UnknownLength`].

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};

pub struct Measured<'a, T: ?Sized>(pub &'a T);

pub trait KnownLength {
    fn outer_length(&self) -> Option<usize>;
}

pub trait UnknownLength {
    fn outer_length(&self) -> Option<usize> {
        None
    }
}

impl<T: Length + ?Sized> KnownLength for Measured<'_, T> {
    fn outer_length(&self) -> Option<usize> {
        self.0.length()
    }
}

impl<T: ?Sized> UnknownLength for &Measured<'_, T> {}

pub trait Length {
    fn length(&self) -> Option<usize> {
        None
    }
}

macro_rules! containers {
    ($([$($parameter:tt)*] $type:ty,)*) => {$(
        impl<$($parameter)*> Length for $type {
            fn length(&self) -> Option<usize> {
                Some(self.len())
            }
        }
    )*};
}

containers! {
    [] str,
    [] String,
    [T] [T],
    [T, const N: usize] [T; N],
    [T] Vec<T>,
    [T] VecDeque<T>,
    [T] LinkedList<T>,
    [T] BinaryHeap<T>,
    [T] BTreeSet<T>,
    [T, S] HashSet<T, S>,
    [K, V] BTreeMap<K, V>,
    [K, V, S] HashMap<K, V, S>,
}

macro_rules! pointers {
    ($($type:ty),*) => {$(
        impl<T: Length + ?Sized> Length for $type {
            fn length(&self) -> Option<usize> {
                T::length(self)
            }
        }
    )*};
}

pointers!(&T, &mut T, Box<T>);

// If a value's type is inferred only from later code, as for `let total = values.sum();`, the
// compiler picks `KnownLength`. So the common types that have no length need an impl too.
macro_rules! scalars {
    ($($type:ty),*) => {$(impl Length for $type {})*};
}

scalars!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, bool, char);

impl<T> Length for Option<T> {}
impl<T> Length for std::cmp::Reverse<T> {}
impl<A, B> Length for (A, B) {}
impl<A, B, C> Length for (A, B, C) {}
impl<A, B, C, D> Length for (A, B, C, D) {}
