"""What has been played: hero boards, the daily challenge, saves and statistics."""
