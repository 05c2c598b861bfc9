"""The film recorder: its command line, the page that it drives, and ffmpeg."""
