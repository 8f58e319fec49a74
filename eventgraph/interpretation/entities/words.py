"""Model-written lists of the words that say what a name is of, and whether it is a woman's or a man's."""

FEMALE, MALE = "female", "male"

_FEMALE_NOUNS = """
    mrs ms miss madam dame lady queen princess empress duchess countess baroness sister mother daughter wife widow
    aunt niece grandmother granddaughter girlfriend woman girl actress spokeswoman chairwoman congresswoman
    businesswoman policewoman councilwoman
"""
_MALE_NOUNS = """
    mr sir lord king prince emperor duke baron pope sheikh sultan imam brother father son husband uncle nephew
    grandfather grandson boyfriend man boy spokesman chairman congressman businessman policeman councilman gunman
"""
_OFFICES = """
    dr prof professor president vice prime minister premier chancellor secretary senator sen rep representative gov
    governor mayor judge justice gen general col colonel lt lieutenant capt captain maj major sgt sergeant admiral
    commander chief officer detective inspector rev reverend bishop archbishop cardinal rabbi ayatollah ambassador ceo
"""

NOUN_GENDERS = dict.fromkeys(_FEMALE_NOUNS.split(), FEMALE) | dict.fromkeys(_MALE_NOUNS.split(), MALE)
TITLES: dict[str, str | None] = {**dict.fromkeys(_OFFICES.split()), **NOUN_GENDERS}

_FEMALE_NAMES = """
    Abigail Agnes Aisha Alice Alison Allison Amber Amy Angela Ann Anne Annette Annie Ashley Audrey Beatrice Becky
    Benazir Beth Betty Beverly Bonnie Bridget Brigitte Britney Brittany Brooke Carmen Carol Caroline Carolyn Carrie
    Catherine Charlotte Cheryl Chloe Christine Cindy Claire Clare Colleen Connie Courtney Crystal Danielle Dawn Debbie
    Deborah Denise Diane Dianne Dolores Doris Dorothy Edith Eileen Elaine Eleanor Elisabeth Elizabeth Ellen Emily Erin
    Esther Ethel Eve Evelyn Faith Florence Frances Françoise Gabrielle Gail Gillian Grace Gwen Hannah Harriet Heather
    Heidi Helen Hillary Holly Ingrid Irene Iris Isabel Isabelle Jackie Jacqueline Jane Janet Janice Jeanne Jennifer
    Jenny Jill Joan Joanne Josephine Joy Joyce Judith Judy Julie June Karen Karin Kate Katherine Kathleen Kathryn
    Kathy Katie Kelly Kimberly Kirsten Kristen Kristin Lauren Leah Lily Lindsay Lindsey Liz Lois Lori Lorraine Louise
    Lucy Lynn Madeleine Maggie Margaret Margot Marianne Marie Marilyn Marine Marion Marjorie Mary Maryam Maureen Megan
    Meghan Mei Melanie Michelle Miriam Molly Monique Nancy Naomi Natalie Nicole Nikki Oprah Pauline Peggy Phyllis
    Rachel Renee Rose Rosemary Ruby Ruth Sally Sarah Shannon Sharon Shirley Sophie Stacey Stephanie Sue Susan Suzanne
    Tiffany Tracy Valerie Vivian Wendy Whitney Yoko Yvonne Zainab Zoe
"""
_MALE_NAMES = """
    Aaron Abdul Abdullah Abraham Abu Adam Adrian Ahmad Ahmed Akira Alan Albert Alberto Alejandro Alexander Alexei
    Alfred Ali Allen Anders Andre Andreas Andrei Andrew Andy Anthony Anton Antonio Arnold Arthur Barack Barry Bashar
    Ben Benjamin Bernard Bill Billy Bob Bobby Boris Brad Bradley Brandon Brett Brian Bruce Bruno Bryan Carl Carlo
    Carlos Charles Charlie Chris Christian Christopher Colin Craig Dan Daniel Danny Darren Dave David Dean Dennis
    Derek Dick Diego Dmitry Dominic Don Donald Doug Douglas Duncan Ed Eddie Edgar Edmund Eduardo Edward Edwin Emmanuel
    Enrique Eric Erik Ernest Ethan Eugene Ezra Felipe Felix Fernando Fidel Francesco Francis Francisco François Frank
    Franz Fred Frederick Friedrich Gabriel Gareth Gary Gavin Geoffrey Georg George Gerald Gerard Gerhard Giovanni
    Giuseppe Glenn Gordon Graham Grant Greg Gregory Guy Hamid Hans Harold Harry Hassan Heinrich Helmut Henri Henry
    Herbert Hiroshi Howard Hugh Hugo Hussein Ian Ibrahim Igor Ilya Imran Isaac Ivan Jack Jacob Jacques Jake James
    Jared Jason Javier Jay Jeff Jeffrey Jeremy Jerome Jerry Jesse Jim Jimmy Joe Joel Johan Johann Johannes John Johnny
    Jon Jonathan Jorge Jose Josef Joseph Josh Joshua José Juan Julian Julio Justin Karl Keith Ken Kenneth Kevin Khalid
    Klaus Kofi Kurt Kyle Larry Lars Lawrence Leo Leon Leonard Lewis Liam Lloyd Louis Luca Lucas Ludwig Luigi Luis Luke
    Mahmoud Malcolm Manuel Marc Marcel Marco Marcus Mario Mark Martin Matt Matthew Maurice Max Michael Michel Miguel
    Mike Mikhail Mitch Mohamed Mohammad Mohammed Muhammad Mustafa Nathan Neil Nelson Nicholas Nick Nicolas Nigel
    Nikita Nikola Nikolai Noah Norman Oleg Oliver Omar Osama Oscar Otto Owen Pablo Paolo Patrick Paul Pavel Pedro Pete
    Peter Phil Philip Philippe Phillip Pierre Rafael Rahul Raj Ralph Randy Raul Ray Raymond Ricardo Richard Rick Rob
    Robert Roberto Rodney Roger Roland Roman Ron Ronald Ross Roy Rudolf Rupert Russell Ryan Saddam Samuel Scott Sean
    Sebastian Sergei Sergey Sergio Seth Shane Shaun Silvio Simon Stanley Stefan Stephen Steve Steven Stuart Sven Ted
    Theodore Thomas Tim Timothy Todd Tom Tomas Tommy Tony Travis Trevor Tyler Victor Viktor Vincent Vladimir Volodymyr
    Walter Warren Wayne Werner Wilhelm Will William Winston Wolfgang Xavier Yuri Yusuf
"""
_GIVEN_NAMES = dict.fromkeys(_FEMALE_NAMES.split(), FEMALE) | dict.fromkeys(_MALE_NAMES.split(), MALE)


def name_gender(name: str) -> str | None:
    """Guess a gender from the given name. It is used only to choose what a pronoun means, and never stored."""
    given, _, rest = name.partition(" ")
    return _GIVEN_NAMES.get(given.title()) or (FEMALE if rest and given.endswith("a") else None)
