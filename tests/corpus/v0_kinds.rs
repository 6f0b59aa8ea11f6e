// Puts the rarer parts of the v0 grammar into symbols.
use std::hint::black_box;

fn of<T: ?Sized>() { black_box(0); }
fn constants<const B: bool, const C: char, const I: i64, const U: u64>() { black_box(0); }
fn größe() { black_box(0); }
fn 长度_of_𠀀() { black_box(0); }

fn main() {
    of::<(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64, bool, char)>();
    of::<((), (u8,), [&mut str; 3], *const [u8], *mut u8, fn() -> !)>();
    of::<for<'a, 'b> unsafe extern "C" fn(&'a u8, &'b mut u8, ...) -> &'a u8>();
    of::<extern "C-unwind" fn()>();
    of::<dyn Iterator<Item = u8> + Send>();
    of::<for<'a> fn(&'a (dyn for<'b> Fn(&'b u8) -> &'a u8 + 'a))>();
    constants::<true, 'x', { i64::MIN }, { u64::MAX }>();
    constants::<false, '\n', 0, 10>();
    constants::<false, 'é', -1, 0>();
    constants::<false, ' ', 1, 0>();
    constants::<false, '~', 1, 0>();
    constants::<false, '\'', 1, 0>();
    größe();
    长度_of_𠀀();
}
