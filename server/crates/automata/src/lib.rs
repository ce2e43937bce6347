//! Regular languages over Unicode and named events, learned with L*.
