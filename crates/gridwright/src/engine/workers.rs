//! Threads for the engines.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

/// A web page has none, and saying so leaves the code for them out of its download.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// A fixed set of threads. With one thread, work runs on the caller's and none is started.
pub(crate) struct Workers(Option<ThreadPool>);

impl Workers {
    pub const ALONE: Self = Self(None);

    pub fn new(threads: usize) -> Result<Self> {
        let pool = (HAS_THREADS && threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let refused = |error| Error::OverLimit(format!("cannot start {threads} threads: {error}"));
        pool.transpose().map(Self).map_err(refused)
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().filter(|_| HAS_THREADS).map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` on every job, handing the jobs out in order, and stops at the first error.
    /// `desks` has one entry a thread, for its scratch space and results.
    pub fn run<Desk: Send, Job>(
        &self,
        desks: &mut [Desk],
        mut jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&mut Desk, Job) -> Result<()> + Sync,
    ) -> Result<()> {
        let Some(pool) = self.0.as_ref().filter(|_| HAS_THREADS) else {
            return jobs.try_for_each(|job| work(&mut desks[0], job));
        };
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        let drain = |desk: &mut Desk| std::iter::from_fn(next).try_for_each(|job| work(desk, job));
        pool.install(|| desks.par_iter_mut().try_for_each(drain))
    }

    /// Each job's result in order, or the error that one thread would have met first.
    pub fn map<Job: Sync, T: Send>(
        &self,
        jobs: &[Job],
        work: impl Fn(&Job) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut outcomes: Vec<Option<Result<T>>> = jobs.iter().map(|_| None).collect();
        let has_failed = AtomicBool::new(false);
        let jobs = jobs.iter().zip(&mut outcomes).take_while(|_| !has_failed.load(Relaxed));
        self.run(&mut vec![(); self.threads()], jobs, |(), (job, outcome)| {
            if outcome.insert(work(job)).is_err() {
                has_failed.store(true, Relaxed);
            }
            Ok(())
        })?;
        outcomes.into_iter().flatten().collect()
    }
}
