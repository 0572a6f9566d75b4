"""Training as a stream of snapshots. The only place where torch is used."""
