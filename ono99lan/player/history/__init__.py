"""The matches that were played on this computer: their list, the stats, and replays."""
