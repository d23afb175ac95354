"""The course, the drills, My mistakes and their statistics. Other screens use `entry`."""
