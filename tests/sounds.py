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


def tune(path, seed, seconds=12, options=(), **tags):
    """Notes that change twice a second, so that it can be told from another seed's."""
    note = f"220*pow(2,mod(floor(2*t)*{seed + 2}+floor(t/{1 + seed % 3})*{seed},19)/12)"
    source = f"aevalsrc='0.4*sin(2*PI*{note}*t)*exp(-4*mod(t,0.5))':s=22050"
    return record(path, source, seconds, options, **tags)


def beat(path, bpm, seconds=20, **tags):
    """A loud kick and a hiss on every beat."""
    at = f"mod(t,{60 / bpm})"
    kick = f"0.6*sin(2*PI*(50*{at}-3*exp(-30*{at})))*exp(-9*{at})"
    hiss = f"0.35*(2*random(0)-1)*exp(-12*mod(t,{30 / bpm}))"
    return record(path, f"aevalsrc='{kick}+{hiss}':s=22050", seconds, **tags)


def drone(path, hz, seconds=20, **tags):
    """A soft chord that swells."""
    chord = "+".join(f"sin(2*PI*{hz * ratio}*t)" for ratio in (1, 1.26, 1.5))
    return record(path, f"aevalsrc='0.08*({chord})*(1+0.3*sin(t))':s=22050", seconds, **tags)
