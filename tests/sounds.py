"""Audio fixtures, made with ffmpeg."""

import subprocess


def record(path, source, seconds=4, options=(), **tags):
    """Encodes an ffmpeg filter `source` into `path`, in the format that its suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = [word for key, value in tags.items() for word in ("-metadata", f"{key}={value}")]
    command = ["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, "-t", str(seconds)]
    subprocess.run([*command, *options, *metadata, f"file:{path}"], check=True)
    return path


def tone(path, hz=440, seconds=4, options=(), **tags):
    return record(path, f"sine={hz}:sample_rate=44100", seconds, options, **tags)
