// A program to refactor: see ../refactorings.sh. Lines that end in a tag are edited there.
#![allow(dead_code)]

mod model {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Mood {
        Calm,
        Busy(u32),
    }

    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Memo {
        pub title: String,
        pub mood: Mood,
        pub tags: Vec<u32>,
    }

    pub struct Pager {
        pub at: u32,
        pub end: u32,
    }

    impl Iterator for Pager {
        type Item = Memo;

        fn next(&mut self) -> Option<Memo> {
            self.at += 1;
            (self.at <= self.end).then(|| Memo::compose(self.at))
        }
    }

    impl Memo {
        pub fn compose(seed: u32) -> Memo {
            let mood = if seed % 3 == 0 { Mood::Calm } else { Mood::Busy(seed % 11) };
            let tags = (0..seed % 5).map(|tag| tag * seed % 17).collect();
            Memo { title: format!("day {}", seed * 7919 % 1000), mood, tags }
        }
    }
}

mod digest {
    use crate::model::{Memo, Mood};
    use std::collections::{BTreeMap, VecDeque};

    pub fn checksum(text: &str) -> usize {
        text.bytes().fold(0, |sum, byte| sum * 31 % 1_000_003 + byte as usize)
    }

    pub fn vowels(text: &str) -> usize {
        text.matches(['a', 'e']).count()
    }

    pub fn tally(memos: &[Memo]) -> usize {
        let mut by_mood: BTreeMap<Mood, Vec<Memo>> = BTreeMap::new();
        let mut sum = 0;
        for memo in memos {
            by_mood.entry(memo.mood.clone()).or_default().push(memo.clone());
            sum += checksum(&memo.title); // replaced
        }
        sum + by_mood.values().map(|group| group.len()).max().unwrap_or(0)
    }

    pub fn arrange(memos: &mut Vec<Memo>) -> usize {
        let mut sum = 0;
        // arranging
        memos.sort_by(|a, b| a.title.cmp(&b.title));
        memos.dedup_by_key(|memo| memo.title.clone());
        memos.sort_unstable_by_key(|memo| memo.tags.len());
        sum += memos.iter().filter(|memo| memo.mood == Mood::Calm).count();
        memos.sort();
        sum
    }

    pub fn replay(memos: Vec<Memo>) -> usize {
        let mut queue: VecDeque<Box<Memo>> = memos.into_iter().map(Box::new).collect();
        let mut length = 0;
        while let Some(memo) = queue.pop_front() {
            length += format!("{memo:?}").len();
        }
        length
    }
}

fn main() {
    let mut memos: Vec<_> = model::Pager { at: 0, end: 400 }.collect();
    let sum = digest::tally(&memos) + digest::arrange(&mut memos);
    println!("{}", sum + digest::replay(memos));
}
