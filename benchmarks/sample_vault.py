"""An Obsidian vault such as a GM builds up over years, as a zip."""

import io
import random
import zipfile

from PIL import Image

WORDS = "the a of and to road mill salt tide ship judge rain inn coin night came went found said old grey far under"
FOLDERS = ("People", "People/Nobles", "Places", "Places/Ports", "Sessions", "Lore")
NOTES_FOR_A_PICTURE = 10
PICTURE_SIZE = (1200, 900)


def zipped(notes: int) -> bytes:
    """A note has about 5,000 characters and 25 links, and every tenth has a picture."""
    chance = random.Random(1)
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Vault/.obsidian/app.json", "{}")
        for number in range(notes):
            text = _note(number, notes, chance)
            if number % NOTES_FOR_A_PICTURE == 0:
                text += f"\n\n![[Picture {number}.jpg|400]]"
                archive.writestr(f"Vault/Attachments/Picture {number}.jpg", _picture(chance))
            archive.writestr(f"Vault/{FOLDERS[number % len(FOLDERS)]}/Note {number}.md", text)
    return made.getvalue()


def _note(number: int, notes: int, chance: random.Random) -> str:
    def sentence() -> str:
        words = " ".join(chance.choices(WORDS.split(), k=36)).capitalize()
        return f"{words}, at [[Note {chance.randrange(notes)}]]’s door."

    parts = [f"---\naliases: [Alias {number}]\ntags:\n  - tag{number % 40}\nstatus: alive\n---"]
    for section in range(chance.randint(1, 9)):
        parts += [
            f"## Part {section}",
            f"{sentence()} **{sentence()}** %%{sentence()}%% #topic{chance.randrange(60)}",
            f"- [ ] {sentence()}",
            f"> [!secret]- The truth\n> {sentence()}",
        ]
    return "\n\n".join(parts)


def _picture(chance: random.Random) -> bytes:
    blotches = Image.frombytes("RGB", (120, 90), chance.randbytes(120 * 90 * 3))
    saved = io.BytesIO()
    blotches.resize(PICTURE_SIZE, Image.Resampling.BICUBIC).save(saved, "JPEG")
    return saved.getvalue()
