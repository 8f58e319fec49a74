"""Train tiny models with Stanza's own trainers, in the working folder. Their one text is model-written."""

import json
from pathlib import Path

from stanza.models import lemmatizer, mwt_expander, ner_tagger, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

# Each word is form/lemma/UPOS/XPOS/head/relation/name, and "+" ties it to the word before in one token.
SENTENCES = {
    "Rebels killed Karl Weber in Bonn.": (
        "Rebels/rebel/NOUN/NNS/2/nsubj/O killed/kill/VERB/VBD/0/root/O Karl/Karl/PROPN/NNP/2/obj/B-PERSON "
        "Weber/Weber/PROPN/NNP/3/flat/I-PERSON in/in/ADP/IN/6/case/O Bonn/Bonn/PROPN/NNP/2/obl/B-GPE "
        "././PUNCT/./2/punct/O"
    ),
    "Police didn't arrest Weber's driver.": (
        "Police/police/NOUN/NNS/4/nsubj/O did/do/AUX/VBD/4/aux/O +n't/not/PART/RB/4/advmod/O "
        "arrest/arrest/VERB/VB/0/root/O Weber/Weber/PROPN/NNP/7/nmod:poss/B-PERSON +'s/'s/PART/POS/5/case/O "
        "driver/driver/NOUN/NN/4/obj/O ././PUNCT/./4/punct/O"
    ),
    # The built-in analyser would never call a storm an organisation, so this shows whose names are used.
    "Storms destroyed homes.": (
        "Storms/storm/NOUN/NNS/2/nsubj/B-ORG destroyed/destroy/VERB/VBD/0/root/O homes/home/NOUN/NNS/2/obj/O "
        "././PUNCT/./2/punct/O"
    ),
}
COPIES = 8


def write_data(folder):
    conllu, names = [], []
    for text, written in list(SENTENCES.items()) * COPIES:
        words = [word.split("/") for word in written.split()]
        conllu.append(f"# text = {text}")
        names.append([])
        for number, (form, lemma, upos, xpos, head, relation, name) in enumerate(words, 1):
            clitic = "".join(word[0][1:] for word in words[number : number + 1] if word[0][0] == "+")
            if clitic:
                conllu.append("\t".join([f"{number}-{number + 1}", form + clitic, *"_" * 8]))
            if form[0] != "+":
                names[-1].append({"text": form + clitic, "ner": name})
            features = "Number=Plur" if xpos == "NNS" else "_"
            conllu.append(
                "\t".join([str(number), form.lstrip("+"), lemma, upos, xpos, features, head, relation, *"__"])
            )
        conllu.append("")
    (folder / "a.conllu").write_text("\n".join(conllu) + "\n")
    (folder / "a.txt").write_text("\n\n".join([" ".join(SENTENCES)] * COPIES) + "\n\n")
    (folder / "a.json").write_text(json.dumps(names))


def train(folder):
    def run(trainer, processor, options):
        common = (
            f"--shorthand en_tiny --save_name tiny.pt --save_dir en/{processor} --seed 1 --hidden_dim 32 --dropout 0"
        )
        trainer.main(f"{common} {options}".split())

    both = "--train_file a.conllu --eval_file a.conllu --output_file out.conllu"
    small = "--no_pretrain --no_char --word_emb_dim 32 --num_layers 1 --word_dropout 0"
    trees = f"{both} {small} --word_cutoff 1 --max_steps 100 --eval_interval 100 --lr 0.02 --deep_biaff_hidden_dim 32"
    prepare_tokenizer_data.main("a.txt a.conllu -o ./a.labels -m ./mwt.json".split())
    run(
        tokenizer,
        "tokenize",
        "--txt_file a.txt --label_file a.labels --dev_txt_file a.txt --dev_label_file a.labels --conll_file out.conllu "
        "--dev_conll_gold a.conllu --mwt_json_file mwt.json --steps 150 --eval_steps 150 --lr0 0.01 "
        "--batch_size 4 --lang en",
    )
    run(mwt_expander, "mwt", f"{both} --gold_file a.conllu --dict_only")
    run(lemmatizer, "lemma", f"{both} --dict_only")
    run(tagger, "pos", trees)
    run(parser, "depparse", f"{trees} --no_checkpoint --no_second_optim")
    run(
        ner_tagger,
        "ner",
        f"--train_file a.json --eval_file a.json {small} --max_steps 100 --eval_interval 100 --optim adam --lr 0.02",
    )
    defaults = dict.fromkeys(("tokenize", "mwt", "pos", "lemma", "depparse", "ner"), "tiny")
    english = {name: {"tiny": {}} for name in defaults} | {"lang_name": "English", "packages": {"default": defaults}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))


write_data(Path())
train(Path())
