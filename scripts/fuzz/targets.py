"""Every parser of untrusted input, with good inputs to start from."""

from scripts.fuzz import backups, browsers, files, peers
from scripts.fuzz.runner import Target

TARGETS = {
    "cards": Target(files.card_files, files.import_cards),
    "questions": Target(files.question_files, files.import_questions),
    "sheet": Target(files.sheets, files.import_sheet),
    "picture": Target(files.pictures, files.import_picture),
    "backup": Target(backups.archives, backups.restore),
    "backup-part": Target(backups.parts, backups.restore_part),
    "deck-file": Target(peers.deck_files, peers.open_deck_file),
    "deck-change": Target(peers.change_bodies, peers.apply_change),
    "outline": Target(peers.change_bodies, peers.outline_change),
    "entry": Target(peers.entry_bodies, peers.read_entry),
    "gossip": Target(peers.gossip_messages, peers.receive_gossip),
    "handshake": Target(peers.handshake_steps, peers.hear_step),
    "browser-message": Target(browsers.message_texts, browsers.hear_message),
    "browser-acts": Target(browsers.acts, browsers.take_acts),
}
