documents:
  - name: badges-and-workbooks
    format: mail
    title: "Re: proofs for ${record}, badges and workbooks"
    domain: inkharrow-print.example
    parts:
      - by: Saskia Lindqvist
        paragraphs:
          - >-
            Hi ${owner},
          - >-
            First proofs for ${record} are ready under job IH-6120. The workbook has come out at 22
            pages, and a stapled booklet has to go in fours, so we either lose two or gain two. My
            vote is to gain them and rule them for notes. People do write in these things, and the
            back cover is coated, so a biro just skates about on it. I have also nudged the inside
            margins out by three millimetres, as the tables on the centre pages were disappearing
            into the fold. The green will look a shade duller on paper than it does on your screen,
            but it matches what we did for you in the autumn.
          - >-
            The partner logos on the inside cover are a mixed bag. Five are fine, but two look as if
            they were lifted from an email footer and go furry at anything wider than a thumb. Could
            you ask those firms for the original artwork? I have ringed them on the proof. If
            nothing turns up by Thursday I can set their names in plain type, which looks more
            deliberate than a blurry picture.
          - >-
            Thanks, Saskia
      - by: Bertie Nakamura
        paragraphs:
          - >-
            Morning ${owner},
          - >-
            Saskia has passed me the badges for ${record}. I have set first names large, with
            surname and firm underneath, and printed both sides, because a badge on a lanyard spends
            half its life facing the wearer's shirt. The longest surname has 19 letters and fits
            without shrinking. Accents came through properly apart from one Polish name, which I
            have retyped and would like you to look at.
          - >-
            For what it is worth, on your autumn event we printed the badges nine days ahead and
            then redid 14 of them for swaps and late additions, with a second courier run at 28
            pounds. These days I hold badges until two days before and put a dozen blanks and a
            decent marker in the box. They come in trays, sorted by surname, so nobody has to lay
            them out on a table at dawn. For ${record} I will also add a printed tick list in the
            same order, since whoever was on the door in the autumn ended up using the back of a
            menu to keep track of who had come.
          - >-
            Do you still have the lanyards from last time? I remember a carrier bag of green ones
            going back with your colleague. If so I will take them off the estimate.
          - >-
            Bertie, finishing room
      - by: Saskia Lindqvist
        paragraphs:
          - >-
            Hi ${owner},
          - >-
            Both logos arrived, thank you, and the second proof of the ${record} workbook is now 24
            pages with the ruled sheets at the back. While I was in there I noticed that the
            afternoon exercise tells people to turn to the grid on page 12, which has become page
            13. I changed it. I have not touched the wording anywhere else, though you do have both
            programme and program on the same spread.
          - >-
            The estimate now stands at 412 pounds before tax, covering workbooks, badges, six table
            cards and two A1 direction boards. I have left the arrows off the boards and will supply
            them as separate stickers. We learned to do so after a customer's room was moved on the
            morning and their beautifully printed arrows sent everybody to the boiler house. The
            boards have no date on them either, so with luck they will do for next spring as well.
          - >-
            Our driver can have everything for ${record} at the venue the afternoon before, in three
            boxes, none too heavy for one person. I always keep one finished copy back on my desk,
            so if anything looks odd when you open them, ring me and we can be looking at the same
            page.
          - >-
            All the best, Saskia Lindqvist, Inkharrow Print
  - name: hearing-loop-hum
    format: ticket
    title: "AV-2208: hum on hearing loop and display check for ${record}"
    domain: sonnerby-av.example
    parts:
      - by: Yusuf Adeyemi
        paragraphs:
          - >-
            Raised after Monday's site check for ${record}. With the hearing loop switched on there
            is a steady low hum on the test receiver, worst along the window side and nearly gone by
            the door. It cannot be heard through the ceiling speakers, so the venue had no idea.
            ${owner} has told us that at least one guest relies on a loop, so it wants fixing
            properly.
          - >-
            Second, smaller thing: the picture from the lectern socket drops out for a second or two
            whenever the floor box lid is stepped on. I could make it happen four times out of five.
            The presenter will be standing more or less on top of it.
          - >-
            Kit reserved on hire note HN-10427 is two lapel microphones, one handheld, the small
            mixer, a comfort monitor and a bag of adapters. I have added our portable loop amplifier
            and a reel of flat tape in case the installed one turns out to be past saving. No change
            to the quoted 615 pounds, as it was sitting on the shelf that week anyway. Everything
            for ${record} is on the second rack in the warehouse with orange tags on, so please do
            not borrow from it for the weekend weddings, even if you fully intend to put it back.
      - by: Greta Molnar
        paragraphs:
          - >-
            Went back Wednesday with the field meter. The hum comes from the dimmer feeding the wall
            lights on the window side. Lights full on or fully off, the loop is clean; anywhere in
            between, it buzzes. I have saved a scene on the wall panel with the wall lights off and
            the centre lights at half, and labelled the button ${record} with a bit of white tape.
            Slides are perfectly readable in it. The venue's caretaker says the dimmer is on his
            list for the summer. Until then, if somebody leans on the panel and the hum comes back,
            pressing the taped button again puts everything right.
          - >-
            The floor box had a video lead pinched under the hinge, with the jacket worn through to
            the braid. Swapped it for a new five metre one, dressed it round the side and jumped on
            the lid for a while, to the interest of the cleaner. No dropouts. Old lead is in the van
            if the venue wants to see it.
          - >-
            A word on the handheld, from a partner day I did in that room last year. We had just the
            one for questions, the tables were spread wide, and by my count 16 of the 21 questions
            were asked before the microphone got there. Anyone on the loop heard only the answers. A
            second handheld parked on the far side cured it after lunch, and I would take two from
            the start.
      - by: Yusuf Adeyemi
        paragraphs:
          - >-
            Second handheld added to the hire note for ${record}. Frequencies are checked against
            the dance studio next door, whose instructor we once broadcast to a room of accountants.
            Fresh batteries go in at the start of the day and again at lunch regardless of what the
            meter says, and the half-used ones go to the primary school down the road.
          - >-
            ${owner}, two things from you when you have a moment. Does any presenter have video with
            sound in their slides? And could they each come and find Greta ten minutes before they
            are on? A lapel pack needs a pocket or a waistband, and it is kinder to discover there
            isn't one before the room has gone quiet.
          - >-
            Greta will be on site from 07:15 on the day of ${record} and will walk the room with the
            receiver once the tables are in. Leaving the ticket open until then. Pack-down takes
            under an hour, and we can start at the back while people are still chatting.
  - name: finding-the-maltings
    format: page
    title: "Getting to the Old Maltings for ${record}"
    domain: harbleigh-maltings.example
    parts:
      - heading: Arriving
        paragraphs:
          - >-
            The spring partner workshop, booking ${record}, is in the Kiln Room on the first floor.
            From the station it is a twelve minute walk: turn left out of the ticket hall, cross the
            canal by the iron bridge and keep the water on your right until you see a roof like an
            upturned funnel. Map apps like to send people to our old gate on Barley Lane, which has
            been bricked up for years.
          - >-
            Drivers should use the long-stay car park behind the library, which costs 7 pounds for
            the day and takes cards. Our own yard is cobbled, tiny and usually has a brewery lorry
            in it. The two marked bays beside the ramp are for blue badge holders, and we will put a
            cone out if you ring the day before. Do not be tempted by the supermarket opposite,
            whose cameras allow two hours and have caught out a good many of our guests. Cyclists
            will find hoops under the arch, in the dry and in view of the desk.
          - >-
            Doors open at 08:20. Give the name of ${owner} or quote ${record} at the desk and you
            will be pointed to the stairs or the lift. There is a pottery class in the building the
            same morning, so if you are handed an apron you have followed the wrong crowd.
      - heading: Once you are inside
        paragraphs:
          - >-
            The Kiln Room has thick brick walls and takes its time warming up. We put the heating on
            at six, but in spring it tends to be cool until mid-morning and then rather warm once
            the sun gets round to the skylights. Regulars bring a layer they can take off. The
            windows open with a pole, which lives behind the curtain nearest the door. There are two
            iron pillars that we cannot do anything about, as they hold up the roof. The tables for
            ${record} have been placed so that nobody has one between them and the screen, but if
            you shuffle your chair far enough you will find the spot.
          - >-
            Phone signal is poor everywhere except the landing. The guest wireless was replaced in
            January, and at a software firm's away day last month it carried 112 devices across the
            building without complaint, where the old one used to give up at about twenty. Joining
            details are on a card on each table. Sockets are along the two long walls only, so come
            charged.
          - >-
            We have kept the small office opposite the lift free for guests of ${record} who need to
            take a call, pray, express milk or simply sit somewhere quiet. It has a blind, an
            armchair and a sign on the handle that you can turn round. There is no booking sheet,
            and so far good manners have been enough.
      - heading: Going home
        paragraphs:
          - >-
            Coats and suitcases can stay in the alcove by the desk, where someone is on duty all
            day. We hand out raffle tickets for them. After one conference last spring two people
            went home to opposite ends of the country with each other's identical black case, and
            reuniting them took four days and 108 pounds in carriage, so please do hang on to your
            ticket.
          - >-
            Trains towards the city leave at 12 and 27 minutes past the hour until early evening.
            The towpath is unlit, and after dusk the way along Mill Street is pleasanter and only
            three minutes longer. ${owner} has asked us to leave the room open for a little while
            after the close, so there is no need to break off a conversation.
          - >-
            Anything left behind after ${record} goes into a labelled crate for a month and then to
            the hospice shop. Write to frontdesk@harbleigh-maltings.example with a description, and
            be as specific as you can about chargers, as we have a drawer full.
  - name: facilitators-pack
    format: readme
    title: "Facilitator's pack for ${record}: how the day is put together"
    domain: wendlecott-facilitation.example
    parts:
      - heading: About the pack
        paragraphs:
          - >-
            Everything our two facilitators will use at the spring partner workshop is in the folder
            labelled ${record}: the running order, the table briefs, the wall templates and a
            packing list. It is written so that a colleague could pick it up cold if one of us lost
            our voice, which has happened. Table hosts need only the sections on hosting and on the
            exercises, about ten minutes' reading.
          - >-
            We are on version 4, job reference WF-1126. It takes in the planning call with ${owner}
            on the 9th, where we agreed to drop the opening quiz, shorten the company update and
            give the time to the afternoon. If your copy still has a quiz in it, you have an old
            one. The version number is in the bottom corner of every sheet.
          - >-
            Anneke Rourke leads the morning and Jomo Castell the afternoon, and whichever of them is
            not at the front is keeping time and fetching things. Both are happy to be interrupted.
            Questions before the day can go to studio@wendlecott-facilitation.example, which one of
            them reads each evening, usually on a train.
          - >-
            Timings in the running order for ${record} are deliberately a little slack. There are
            two ten-minute gaps that appear on our copy and not on the guests' programme, and we
            expect to have spent both by three o'clock.
      - heading: What partners told us beforehand
        paragraphs:
          - >-
            We rang eleven partners in February for a quarter of an hour each. Eight brought up lead
            times without being asked, six said they hear about product changes from their own
            customers first, and four wanted to know who else in the network works in their region.
            Nobody asked for more slides. One said the best part of last year was the queue for
            coffee, and meant it as a compliment. Asked to describe dealing with the firm in a word,
            they gave us friendly five times and slow four times, twice in the same breath. It is a
            small sample, and we offer it as a starting point for ${record} and nothing grander.
          - >-
            The newer partners and the long-standing ones want rather different things from
            ${record}. Those who joined in the past two years mostly want to know how things work
            and whom to ring. The old hands know all of it already and would like to talk about why
            it works so slowly. We have mixed them at the morning tables and let them separate after
            lunch.
          - >-
            Quotations from the calls appear on the wall cards with names and places taken out, as
            we promised the people we spoke to. A few are blunt. ${owner} has read them all and
            asked us not to soften any. If a guest recognises their own words and wants to own up,
            lovely, but hosts should not join in any guessing about who said what.
          - >-
            Two partners could not be reached at all, both of them small firms in their busiest
            month. Anneke will try to catch them over the first coffee so that they do not feel the
            agenda was written without them.
      - heading: Setting up the room
        paragraphs:
          - >-
            We work at round tables with no top table and no lectern for our own parts. The long
            brick wall takes the timeline, which is six metres of brown paper, and since nothing
            sticks to old brick we bring our own folding boards to lean against it. Setting up for
            ${record} takes two of us about an hour and a quarter, most of it spent flattening paper
            that has been rolled in a tube.
          - >-
            Each table gets a tray with chisel-tip markers, three colours of sticky note, a strip of
            dots and a sand timer. We use fat pens on purpose. They hold people to about eight words
            a note, and eight words can be read from across a room and in a photograph afterwards.
            Red and green are never used to mean opposite things, since there is nearly always
            someone present who cannot tell them apart. Jomo tests every pen the night before
            ${record} and bins the squeaky ones. Spares are in the blue crate under the first board,
            along with scissors, plasters and a pair of reading glasses that somebody always needs.
          - >-
            At a distributors' day two years ago we put the templates up the night before, and came
            in to find that the heating had dried the tape and all fourteen sheets were on the floor
            in a drift. We lost 25 minutes and some dignity. Nothing now goes up until the morning,
            and the packing list includes bulldog clips, which do not mind the temperature.
          - >-
            Please leave a clear path the width of two chairs from the door to every table and along
            the front of the boards. Bags creep into it by mid-morning, and Jomo will move them
            without ceremony.
      - heading: Hosting a table
        paragraphs:
          - >-
            Every table at ${record} has a host from the home team, whose job is mainly to listen
            and to notice who has not spoken. The hard part is hearing a complaint about your own
            department and not explaining. Write it down in the partner's words, read it back to
            check you have it, and move on. There is a slot at the end of the day for answers, and
            they land better there.
          - >-
            Start each round with two minutes of silent writing before anyone talks. It feels
            awkward and hosts are always tempted to skip it. When we compared tables at a similar
            event, the ones that wrote first produced an average of 23 distinct points and the ones
            that went straight to talking produced 12, most of them from whoever had the loudest
            voice.
          - >-
            Some of the partners at ${record} compete with one another, and two are bidding for the
            same contract this spring. If talk drifts towards their own prices or particular
            customers, steer it back to the question on the card. A cheerful change of subject is
            nearly always enough. Catch a facilitator's eye if it is not, and one of us will come
            and sit down for a while.
          - >-
            ${owner} is not hosting a table and will be moving about. Hosts are asked to come at
            08:10 for a short briefing, and to eat something first, since they tend to get talked to
            all through the breaks.
      - heading: The morning exercise
        paragraphs:
          - >-
            The morning of ${record} is spent following one imaginary order from first enquiry to
            installation. Each table takes a stretch of the timeline and marks what the partner
            does, what the home team does and where somebody is left waiting. The order is for a
            made-up garden centre with three sites and an indecisive owner, and the details are on
            the yellow card in each tray.
          - >-
            Tables usually finish the steps quickly and then slow down over the waits, which is
            where the value is. Ask for real durations, the usual and the worst. When we ran the
            exercise for a kitchen supplier, the staff guessed that an order took nine days and the
            dealers' notes added up to 26, of which only about five hours was anybody actually doing
            anything. Hosts at ${record} should not tidy the numbers. If one partner says two days
            and the next says three weeks, put both up with initials beside them, since asking why
            they differ is often the best conversation of the morning.
          - >-
            At 11:20 everyone walks the length of the wall together, with one person from each table
            talking through its stretch in three minutes. We carry a few chairs along for anyone who
            would sooner sit. Expect the joins between tables not to match; leave the gaps and
            overlaps showing, because they are generally the same places where real orders go
            missing.
          - >-
            Before lunch each guest puts three dots on the waits that hurt most. We ask the home
            team to keep their dots in their pockets until the partners have finished, as people are
            easily led by a cluster.
      - heading: The afternoon
        paragraphs:
          - >-
            The guest speaker follows lunch, and has been sent the February interview themes so that
            the talk has some bearing on the rest of ${record}. We use the time to turn the most
            heavily dotted waits into four or five questions, one to a board. If you see us
            whispering at the back with our heads together, we are not being rude about the talk.
          - >-
            For the working session people choose their own board and may leave it for another
            whenever they like. Groups will be uneven and we let them be. A board with two people at
            it often gets further than one with ten. Each group fills in a single sheet saying what
            it would try, who would be involved and how anyone could tell by midsummer whether it
            had helped. The sheet for ${record} has been cut down to those three boxes from the
            seven we used last year, when most groups ran out of time somewhere around the box for
            risks and the last two came back blank.
          - >-
            Energy sags at about ten past three in every workshop we have ever run. The tea break
            for ${record} is placed there on purpose, and if it is dry we will open the yard door
            and encourage people outside. We do not do stretching games. Jomo tried one on a room of
            structural engineers early in his career and still brings it up.
          - >-
            ${owner} closes the day by going along the boards and saying, for each sheet, yes, not
            now, or need to find out. We have suggested keeping the yeses few. Last spring's event
            ended with 17 promises, of which partners could recall three when we rang them, and
            those were the three that had been kept.
      - heading: If the day goes sideways
        paragraphs:
          - >-
            If the trains are disrupted and a good part of the room is late, we start on time with
            introductions at the tables and move the company update to just before lunch. The
            timeline can absorb latecomers at any point. The alternative running order for ${record}
            is on the back of the main one, printed on blue so we can see at a glance that we are
            both on the same side.
          - >-
            Should the projector fail, carry on. Only the update and the guest talk use it, and we
            have the five charts that matter printed at A2 in the long tube. During a power cut at a
            seaside hotel we once did an entire afternoon by the light from a bay window, and the
            client has asked us more than once since whether it could be arranged again.
          - >-
            Now and then a guest arrives with one large grievance and cannot get on to anything else
            until it has been heard. It is usually a fair one. Offer them ten minutes in the next
            break with someone who can do something about it, name the person, and make sure the
            conversation takes place. They often turn out to be the most useful member of the table
            afterwards.
      - heading: Packing up
        paragraphs:
          - >-
            Nothing comes off the boards until it has been photographed, once whole and once in
            close-up sections, with a card in the corner showing ${record} and the board number.
            Helpful people will try to start peeling notes off as soon as the applause ends. Thank
            them and hand them the pen trays to collect. We run a strip of clear tape down each
            column before rolling the paper.
          - >-
            Typing up takes us about three working days. We keep the original wording and spelling,
            and mark a word as illegible when it is, without guessing. The last workshop of this
            size produced a little over 400 notes, nine of which defeated us, and one of which
            turned out on close study to be somebody's sandwich order.
          - >-
            The rolled sheets from ${record} stay in our studio until the end of June in case
            anybody wants to check a note against the typed version. ${owner} mentioned hanging the
            timeline in the office corridor for a few weeks, which we would encourage; tell us the
            length of the wall and we will trim it to fit.
          - >-
            Our fee of 3,200 pounds covers the interviews, the day itself, materials and a half-hour
            call a fortnight later to talk over what we would each do differently. The sand timers
            are ours, and we do count them.
