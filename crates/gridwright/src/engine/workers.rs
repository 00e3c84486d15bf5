//! Threads for the engines.

use std::sync::{Mutex, PoisonError};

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

    fn pool(&self) -> Option<&ThreadPool> {
        self.0.as_ref().filter(|_| HAS_THREADS)
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` on every job, handing the jobs out in order until one fails. The error is that
    /// of the earliest job. `desks` has one entry a thread, for its scratch space and results.
    pub fn run<Desk: Send, Job>(
        &self,
        desks: &mut [Desk],
        mut jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&mut Desk, Job) -> Result<()> + Sync,
    ) -> Result<()> {
        let Some(pool) = self.pool() else {
            return jobs.try_for_each(|job| work(&mut desks[0], job));
        };
        let jobs = Mutex::new(Some(jobs.enumerate()));
        let next = || jobs.lock().ok()?.as_mut()?.next();
        let drain = |desk: &mut Desk| {
            let failure = std::iter::from_fn(next)
                .find_map(|(nth, job)| Some((nth, work(desk, job).err()?)))?;
            *jobs.lock().unwrap_or_else(PoisonError::into_inner) = None;
            Some(failure)
        };
        let earliest =
            pool.install(|| desks.par_iter_mut().filter_map(drain).min_by_key(|failure| failure.0));
        earliest.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// The same, with each job's result in order.
    pub fn map<Job: Send, T: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = Job> + Send,
        work: impl Fn(Job) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<Option<T>> = (0..jobs.len()).map(|_| None).collect();
        self.run(&mut vec![(); self.threads()], jobs.zip(&mut results), |(), (job, result)| {
            work(job).map(|made| *result = Some(made))
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}

#[test]
fn results_keep_their_order_and_the_earliest_error_wins() {
    for threads in [1, 4] {
        let workers = Workers::new(threads).unwrap();
        assert_eq!(
            workers.map(0..500, |job| Ok(2 * job)).unwrap(),
            Vec::from_iter((0..1000).step_by(2))
        );
        let work = |job: u32| if job < 300 { Ok(()) } else { Err(Error::invalid(job.to_string())) };
        assert_eq!(workers.map(0..500, work).unwrap_err().to_string(), "300");
    }
}
