documents:
  - name: print-proof
    format: mail
    title: "Re: bench copies of the induction handbook"
    domain: wrenmoor-print.example
    parts:
      - by: Odile Fairbrother
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            The proof of ${record} went into the post last night, under our job number WP-7308. It
            makes 104 pages at the smaller size you chose, wire bound so that it lies flat on a
            bench. Please look at it under the lab's own lights if you can. The pale green used
            for the tip boxes is clear enough by our window but nearly vanishes under the tubes in
            our packing room.
          - >-
            The floor plan is the only page that gave us real bother. It was drawn for a screen,
            and once it is shrunk to fit, the room numbers are about the height of a grain of
            rice. I have made it a fold-out in the proof so that you can judge. The fold adds 18
            pence a copy, or we could split the plan over two facing pages for nothing and lose a
            little of the corridor in the binding. Fold-outs do get torn, in my experience,
            usually along the crease and usually within the year.
          - >-
            I also noticed that the contents page of ${record} lists a glossary, and the file we
            were sent ends with the chapter on booking instruments. Is the glossary still to come,
            or has it been dropped? Four more pages would fit without changing the size of the
            wire.
          - >-
            Yours, Odile
      - by: Kwabena Strand
        paragraphs:
          - >-
            Hello ${owner},
          - >-
            Odile asked me to write about paper. I have tucked three offcuts inside the back cover
            of the ${record} proof, marked A, B and C in the corner. A is ordinary coated stock, B
            is laminated and C is a plastic sheet that will not tear. Do put them under the tap
            and scribble on them. B wipes clean best, but only C will take a pencil when damp, and
            I gather your new starters are expected to make notes.
          - >-
            We did a run of 200 manuals for a dairy's testing room a few years ago, all laminated,
            and they were very handsome for about a term. Then the damp got in through the punched
            holes and the pages puffed up like pastry. We reprinted the lot on plastic at our own
            expense, 1,460 as I recall, and those are still in use. I have been a bore on the
            subject of sealed edges ever since. The manager there sends us a photograph of one
            every Christmas, generally floating in something. The only complaint she has ever made
            is that the pages cling together in dry weather and want a good riffle when they first
            come out of the box.
          - >-
            Plastic sheet needs a full day for the ink to harden before we can punch it, so allow
            one more working day if you pick C. We run it on Mondays, when the press has just been
            cleaned.
          - >-
            Regards, Kwabena, in the finishing room
      - by: Odile Fairbrother
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            Thank you for the marked proof, which arrived this morning smelling faintly of the
            sink. I count fourteen corrections to ${record} and have made thirteen. The one I
            could not read is in the margin of page 22, beside the photograph of the balance, and
            says either level or label. Both would make sense, unfortunately, so I would rather
            ask than guess.
          - >-
            The tip boxes are now a stronger green with a thin rule round them, which should also
            help anyone who photocopies a page. I have put the edition month in the footer of
            every sheet. We do so on all loose-leaf and wire-bound work, because pages get pulled
            out and pinned up, and a year later nobody can tell which printing they came from.
          - >-
            Once page 22 is settled we can have 120 copies of ${record} boxed in six working days,
            comfortably before your autumn intake. Our driver remembers a barrier at your goods
            entrance and no bell. If there is a knack to it, a line to
            odile@wrenmoor-print.example would save him sitting there with the engine off.
          - >-
            With thanks, Odile Fairbrother, Wrenmoor Print
  - name: missing-photos
    format: ticket
    title: Handbook photographs sideways or missing on the lab tablets
    domain: brackenshelf.example
    parts:
      - by: Tamsin Adeyemi
        paragraphs:
          - >-
            Raised as BS-20417 after a call from ${owner}. On the two shared tablets by the lab
            door, several photographs in ${record} appear on their side and a few do not appear at
            all, leaving a grey box with the caption underneath. The same pages look right on a
            desktop. A new starter mentioned it on Monday, having politely tilted her head for
            most of chapter three.
          - >-
            I borrowed a tablet of the same age from our test drawer and went through every
            chapter. Of 112 pictures, nine are sideways and five are missing. All fourteen were
            added on the same afternoon in August, and the older pictures on either side of them
            are fine. Clearing the browser's stored files made no difference, and neither did
            moving from the wireless network to a cable, so the weak signal by the lab door is not
            to blame.
          - >-
            The text of ${record} is unaffected, and so is the printable version, which makes its
            own copies of the pictures. In the meantime, tapping a grey box does open the original
            in a separate viewer, slowly. Over to Rurik for the cause.
      - by: Rurik Delacroix
        paragraphs:
          - >-
            Two separate faults, both ours. The sideways pictures in ${record} were taken on a
            phone held upright, which stores the image lying down along with a note saying which
            way to turn it. Our resizer throws the note away when it makes the medium size, and
            tablets are the only devices that get the medium size. Desktops get the large one,
            which goes through newer code.
          - >-
            The missing five are in a newer picture format, although their file names end as if
            they were the ordinary kind. We trusted the name and passed them along unconverted.
            Recent browsers cope and the ones on those tablets do not. Nobody at the lab did
            anything wrong; the phone chooses the format without asking.
          - >-
            A museum we host had the turning problem in a much bigger way last spring, with 2,300
            catalogue photographs. A volunteer had started rotating them one by one and was about
            400 in when we shipped a partial fix, whereupon all of hers were sideways in the other
            direction. So I would be grateful if nobody tried to correct the ${record} pictures
            individually while I am working on it. We put the museum's right in the end with a
            script and sent the volunteer a large tin of biscuits, but it took eleven days from
            first report to last picture and I have no wish to repeat the experience.
          - >-
            The repair is written and goes out with our regular Thursday evening update. It
            remakes the smaller sizes from the originals, which are left untouched, and it will
            not show up as an edit in the page history.
      - by: Tamsin Adeyemi
        paragraphs:
          - >-
            The update went out at 19:10 yesterday and I have been through ${record} again on the
            test tablet. All 112 pictures are present and the right way up. As a side effect the
            chapter on glassware now loads in about three seconds, down from eleven, because the
            five unconverted files were enormous.
          - >-
            ${owner}, the tablets may hold on to the old pictures for a day or so. Pulling down on
            the page to refresh it should be enough. Would you mind having a look at the pipette
            photograph in chapter three when you are next passing the door? It was the worst of
            them, and I would like to hear that it is right on the real device as well as on mine.
          - >-
            While I was in there I saw that six pictures in ${record} have only a file name as
            their description, so a screen reader announces a string of digits. It has nothing to
            do with the fault, but I have listed them in a note attached to the case. We close
            cases after a quiet week, and help@brackenshelf.example reopens one if you quote the
            number.
  - name: picture-pack
    format: readme
    title: Photograph pack for the lab induction handbook
    domain: ferrowlight-studio.example
    parts:
      - heading: Contents of the pack
        paragraphs:
          - >-
            The pack holds the photographs taken for ${record} on the sixth and seventh of the
            month, shoot reference FL-2611. There are 128 finished pictures, picked from a little
            over 900. They are sorted by handbook chapter and not by the order in which we took
            them, so the light through the windows jumps about from morning to afternoon as you go
            through a folder.
          - >-
            Each picture comes in two sizes. The ones in the screen folder are 1,600 pixels on the
            long side and are small enough to drop straight into a page. The ones in the print
            folder are the full size from the camera and will stand being enlarged to a poster.
            The colours are the same in both, matched to a grey card that you will see lurking at
            the edge of a few frames.
          - >-
            A contact sheet at the top level shows everything on five pages with the file names
            underneath. ${owner} asked for it so that chapter authors could circle what they want
            with a pen.
      - heading: Names and captions
        paragraphs:
          - >-
            File names give the chapter, the subject and a running number, in that order, with no
            spaces. Where ${record} describes a task in steps, the pictures carry a letter as
            well, and they were shot from one fixed position so that only the hands move. If you
            need to drop a step, the others will still look like a set. Cropping one of them
            differently will spoil the effect.
          - >-
            Suggested captions are in the spreadsheet, along with a longer description of each
            picture for readers who cannot see it. Noor wrote them from her notes on the day and
            she is a photographer, not a chemist. Anything she was unsure of has a question mark
            in the last column. There are eleven, mostly flasks, and one object recorded only as
            the thing like a small washing machine.
          - >-
            Room numbers in the captions follow the signs on the doors. The draft of ${record}
            that we worked from calls the balance room 2.14 and its door says 2.16, so one of them
            wants changing.
      - heading: What we altered
        paragraphs:
          - >-
            We straightened, cropped and evened out the brightness, and otherwise left things as
            they were. The benches in ${record} are meant to look like the benches a newcomer will
            actually meet, so the scuffs and the tape marks stay. We did blur a whiteboard with
            somebody's unpublished results on it, and removed a birthday balloon that had drifted
            into the top of four frames.
          - >-
            Labels and instrument displays have not been retouched at all. On a job for a brewery
            lab we once sharpened up a blurry dial as a favour, and moved the needle slightly in
            doing it. The picture went into their manual, trainees faithfully copied the reading
            for two months, and the reshoot cost us a day and 520 in travel. Now if a display is
            unreadable we take the picture again.
          - >-
            The gloves look a little bluer in the pictures from the second day. They really were:
            the box ran out, and the new one came from a different batch.
      - heading: Still to do
        paragraphs:
          - >-
            Three pictures on the list for ${record} are not here. The cold room was being
            defrosted, the new microscope was still in its crate, and the view of the main
            entrance had a skip in front of it. We are in the area most Fridays and can do all
            three in under an hour, whenever ${owner} tells us that the skip has gone.
          - >-
            The hands in most of the close-ups belong to one of the technicians, who was endlessly
            patient and asked only for a print of the picture with the row of coloured flasks. It
            is in the card envelope that came with the drive. We would be obliged if somebody
            could take it up to her.
          - >-
            For a different crop or a lighter version, write to noor@ferrowlight-studio.example
            with the file name and the page of ${record} it is meant for. Small changes usually
            come back the same day. We do our editing in the mornings and are out on shoots after
            lunch.
  - name: newcomer-walkthrough
    format: page
    title: What happened when newcomers tried the induction handbook
    domain: oakhallow-plainwords.example
    parts:
      - heading: How the sessions worked
        paragraphs:
          - >-
            Over three days we watched nine people use ${record} to get through a pretend first
            morning in the lab. None had been in the building before. Four were new research
            students, three were technicians from other employers, one was a summer placement
            student and one was a finance officer who had wandered into the wrong briefing and
            gamely stayed. Our project reference is OP-1172.
          - >-
            Each person was given the handbook, on a tablet or on paper as they preferred, and a
            card with seven errands, such as finding a locker, booking a balance and working out
            where a parcel would turn up. A technician came along for safety and was asked not to
            help. All the bottles held water. We followed a few steps behind with a clipboard and
            asked people to think aloud. If somebody was still stuck after a quarter of an hour we
            showed them the answer and moved on, which happened six times in all. The errands were
            shuffled for each person so that the same one did not always come last, when everybody
            is tired.
          - >-
            Nine people is enough to find the places where a document trips its readers, and too
            few to say how often it will happen. Counts are given because ${owner} asked for them,
            but please read five of nine as meaning quite a lot, and nothing more exact. Sessions
            lasted from just under an hour to nearly two.
      - heading: What went well
        paragraphs:
          - >-
            People liked the tone of ${record} and several said so without being asked. The
            opening page, which admits that everybody breaks something in their first month and
            says where the dustpan is, got a laugh from six readers and visibly relaxed two of
            them. One of the technicians said that her last induction pack had begun with a list
            of grounds for dismissal.
          - >-
            The step-by-step photographs for the balance worked for all nine, including the
            finance officer, who weighed out two grams of salt at the first go and was delighted.
            Readers looked at the picture, then at the instrument, and only read the words when
            the two seemed to differ. The sequence is a good model for the pages on the water
            purifier, which are at present solid text.
          - >-
            Short chapters helped. Nobody read ${record} from the beginning, and nobody needed to,
            since most chapters make sense to a person who lands in the middle of them. We would
            keep the small amount of repetition that makes it possible, even though it irritates
            those who have to proofread the whole thing.
      - heading: Finding the way round
        paragraphs:
          - >-
            Having the floor plan at the front of ${record} is a clear gain, and every participant
            went back to it at least twice. The trouble is that it is drawn with north at the top,
            while people come out of the lift facing south. Seven of the nine turned the wrong way
            at the first corridor. Those with paper turned the book upside down, and those with
            tablets tried to, whereupon the screen helpfully turned it back.
          - >-
            Rooms go by different names in different places. One room is the prep room in the
            text, Sample Preparation on its door, a bare number on the plan and the kitchen to
            everybody who works there, although no food is allowed in it. A participant stood
            outside it for three minutes looking for somewhere else. We have listed eight such
            rooms in the appendix and suggest using whatever the door says.
          - >-
            The lockers moved to the ground floor at Easter, and chapter one of ${record} still
            puts them beside the stairs on the second. Everyone found them in the end by asking a
            passer-by, usually the same passer-by, whose desk is nearest and who tells us that he
            has been redirecting people for months.
          - >-
            Nobody had any difficulty finding the exits or the assembly point. The signs in the
            building are good, the plan agrees with them, and the photograph of the car park with
            the big chestnut tree was recognised at once by all who had come in that way.
      - heading: Words that stopped people
        paragraphs:
          - >-
            We counted 27 abbreviations in ${record}, of which ten are spelled out somewhere and
            four are spelled out where they first appear. The experienced technicians guessed most
            of them, though not always correctly, as two of the abbreviations meant something else
            at their previous workplaces. The students tended to skip the whole sentence and hope
            that it had not been important.
          - >-
            Some ordinary words caused more trouble than the technical ones. Stores is a place, a
            team and a website, sometimes within one paragraph. Book in means reserving an
            instrument in chapter five and recording a delivery in chapter six. The placement
            student, told to leave her samples in the hotel, quite reasonably asked which one, and
            learned that it is the name of a shelf in the freezer.
          - >-
            A glossary would help, but we would not lean on it too hard. At a veterinary college
            where we did similar work, the authors spent six weeks on a glossary of 180 terms, and
            the page counter showed that it was opened fourteen times in a year, five of them by
            us. Explaining each word in brackets on the spot took them two afternoons and cut the
            questions at the front desk by about half. The glossary was kept, since nobody had the
            heart to delete it, and turned out to have one devoted audience after all: the office
            staff, who use it to check spellings when they type up the minutes of meetings.
      - heading: Booking an instrument
        paragraphs:
          - >-
            The booking errand was the slowest on the card, at a median of twelve minutes. The
            instructions in ${record} are correct, but they start from the calendar screen, and a
            newcomer has no idea how to reach it. The link is on the previous page inside a
            sentence about etiquette. Three people searched the intranet instead and arrived at an
            old calendar that still accepts bookings and is read by nobody. We counted 21 bookings
            made in it so far this year, presumably by people who later turned up to find somebody
            else in the chair.
          - >-
            Instruments are listed in the calendar by asset number, and in the handbook by what
            they do. To book the small centrifuge you have to know that it is EQ-1126, which is
            written on a sticker on its back. A two-column table would solve the problem, and one
            of the technicians turned out to have made exactly such a table for herself and taped
            it inside a cupboard door.
          - >-
            Once they had the right screen, all nine made a booking and eight managed to cancel
            it. The paragraph in ${record} about giving up a slot you no longer need was quoted
            back to us approvingly, mainly for its remark that the person after you has probably
            come in on a bus specially.
      - heading: Parcels, labels and notebooks
        paragraphs:
          - >-
            Asked where a parcel would arrive, five people said reception and four said the
            loading bay. Both answers are in ${record}, in different chapters, and both are partly
            true, since it depends on whether the box needs to be kept cold. Neither passage
            mentions the other. One sentence giving both cases, placed in the chapter on ordering,
            would do the work of the present two paragraphs.
          - >-
            The sample label shown in the handbook has a name, a date and the contents, neatly
            written with room to spare. The real labels are about a third of the size.
            Participants trying to copy the example ran out of space at the date, and each left
            out something different. A life-size photograph of a real tube, labelled by someone
            with ordinary handwriting, would be more honest and more use.
          - >-
            The pages of ${record} on keeping a notebook were read closely by the students and
            skipped by everyone else. What the students wanted was to see one. Two asked whether
            they were allowed to cross things out, which the text does answer, but halfway down a
            long paragraph. The scanned page from a former student's book, blots and all, that we
            were shown in the office would be ideal if she is willing.
      - heading: Paper against tablet
        paragraphs:
          - >-
            Five people chose the tablet and four chose paper. Paper readers were quicker at going
            back to something they had already seen, usually by keeping a finger in it. Tablet
            readers were quicker at finding something new, provided that they guessed the word the
            authors had used. Looking for lab coat finds nothing in ${record}, for example,
            because the text says protective clothing throughout.
          - >-
            The tablets dim after a minute and lock after two, which is less time than it takes to
            follow the steps for the balance. Waking one means taking off a glove. We watched a
            participant go through the whole routine four times and then prop the tablet against
            the wall and nudge it now and again with her elbow. Whoever looks after the devices
            may have a view on what can be done. The paper readers had their own difficulty, in
            that the stapled draft will not stay open, and we saw it weighted down with a wash
            bottle, a phone and a shoe.
          - >-
            Cross-references in the paper edition of ${record} still say click here, with nothing
            to say where here might be. There are nineteen of them. Giving the chapter title in
            each would serve both kinds of reader, and would survive the page numbers changing.
      - heading: What we would change first
        paragraphs:
          - >-
            If there is only one free afternoon before the next intake, we would spend it on the
            lockers, the room names, the link to the booking calendar and a you-are-here arrow at
            the lift. Between them they account for well over half of the time that our
            participants spent lost. None involves rewriting more than a few lines of ${record},
            and none touches the technical content.
          - >-
            The water purifier pages need a longer sitting, with someone who knows the machine and
            someone who does not in the same room. We tried a rough rewrite on our last two
            participants, eight numbered steps in place of 600 words of prose, and both filled a
            bottle in under three minutes, where the earlier seven had averaged nine. Our draft is
            in the appendix and has not been checked by a technician.
          - >-
            We would not shorten ${record} for the sake of it. Not one participant complained
            about its length, and two asked for more, on where to eat lunch and on whether it is
            all right to wear headphones at a desk. Questions of that sort feel too small to ask a
            supervisor, which is a good reason for a handbook to answer them.
      - heading: Notes on the study
        paragraphs:
          - >-
            Participants were each given a book token worth 25 and lunch in the canteen, and the
            three days came in at 318 for expenses against an estimate of 400. They appear in our
            notes as letters of the alphabet. We made no recordings, since people talk more freely
            to a clipboard, so the quotations are as accurate as Maud's shorthand, which is to say
            very.
          - >-
            The version of ${record} that we tested was the one current on the second of the
            month. A few headings were changed while we were on site, and the chapter numbers
            given here may be out by one if the planned section on shared fridges has since gone
            in. All our participants read English comfortably and none used a screen reader, so
            there are readers about whom we have learned nothing.
          - >-
            The sessions were run by Maud Ekwueme and Lorcan Pryce, who would like to thank
            ${owner} for the loan of an office and the technicians for keeping straight faces. If
            anything here is mistaken about how the lab really works, please tell us at
            studies@oakhallow-plainwords.example. We like to look in again after a real intake has
            been through, and usually ring in the third week of term to ask how it went.
