documents:
  - name: minibus-thread
    format: mail
    title: "Re: ${record} minibus for the valley days and your equipment cases"
    domain: rotavinhal.example
    parts:
      - by: Beatriz Salgueiro
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            Thank you for the programme. For ${record} I have reserved a minibus of 16 seats for
            the Wednesday and Thursday, under our number RV-3827. You are only eleven, I know, but
            the smaller van has no real boot and you mention instruments. The price is 410 EUR for
            each day with the driver, fuel and tolls, and his lunch is our affair.
          - >-
            Can you tell me the size of the largest case, and whether anything must travel
            upright? Last month a group told us they had some poles, and the poles were three
            metres long. We managed, with the poles down the aisle and everybody climbing over
            them for two days, but I would like to do better for you. There is also a small closed
            trailer that we can bring without charge, but it shakes a great deal on the cobbles
            and I wouldn't put anything with a lens in it.
          - >-
            With best regards, Beatriz Salgueiro, Reservations, Rota Vinhal
      - by: Nuno Teixeira
        paragraphs:
          - >-
            Good afternoon ${owner},
          - >-
            I will be your driver for ${record}, and Beatriz showed me the points on your map. The
            first two are no problem. The third, the terraces above the chapel, is at the end of a
            track where the wall came down in the winter, and I can't turn the bus there. I can
            leave you at the cemetery gate, from where it's about 700 metres on foot, uphill, on
            loose stone. I have a folding trolley for the heavy things, though for the last part
            you will be carrying the trolley too. There is a tap just inside the gate, and shade
            under the cypresses for anyone who prefers to wait with me.
          - >-
            You have allowed one hour from the river to the second farm because the computer says
            so. In harvest time it isn't true. I did the same road last September with some soil
            people: 27 kilometres, and we were behind a tractor of grapes for 19 of them. We
            arrived when the owner had gone to eat and waited until three. If you can move the
            farm to the morning, everyone will be happier.
          - >-
            The road has many bends, so anyone who gets sick should take the front seats and not
            be shy about it. I always carry water and a box for muddy boots, and I'm at the
            meeting place ten minutes early.
          - >-
            Until soon, Nuno
      - by: Beatriz Salgueiro
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            The measurements arrived, thank you, and all five cases will go in the back with room
            to spare. I have rewritten the Thursday of ${record} as Nuno suggests, with the farm
            at ten and the chapel terraces after lunch. You should be in Porto again at about
            seven in the evening. The distance is nearly the same, so the total stays at 820 EUR.
          - >-
            For the morning pick-up we can't enter the narrow streets near the river, where there
            are posts that rise out of the ground. The easiest place is the coach bay beside the
            garden at the top of the hill; I attach a picture with an arrow. The bus is white with
            a green stripe and will have a card saying ${record} in the windscreen. The police
            allow us only a few minutes there, so coffee first, please. If somebody is missing
            when the time is up, Nuno will drive once around the garden and come back, so nobody
            should run after him.
          - >-
            You asked about leaving things on board overnight. The bus sleeps in our locked
            garage, and boots, tripods and empty crates are welcome to stay. Computers and your
            soil samples are better with you, as the garage gets very warm. Anything forgotten at
            the end goes on my shelf, and you can ask after it at reservas@rotavinhal.example.
          - >-
            Wishing you a good journey, Beatriz
  - name: instrument-case-ticket
    format: ticket
    title: "Request BG-17402: instrument cases and batteries for ${record}"
    domain: skerrowgrouptravel.example
    parts:
      - by: Hamid Farouk
        paragraphs:
          - >-
            Logged from a call with ${owner}. The party on ${record} is taking five hard cases of
            survey equipment to Porto in addition to personal luggage. Four are ordinary suitcase
            size and between 14 and 21 kg. The fifth is a tube for the soil auger, 140 cm long and
            about 9 kg, which will have to be declared as outsize.
          - >-
            Two of the instruments run on removable lithium packs, and there are spares. The
            caller didn't have the ratings to hand and thought they were about like a laptop's.
            I've asked for a clear photo of the label on each type, because the airline's form
            wants watt-hours and won't take a description.
          - >-
            The group booking is under our file SG-5519. The outbound journey has one change of
            aircraft with a little under two hours on the ground, and the second leg is on a
            smaller plane, so I'm checking the hold door size before promising anything about the
            tube.
      - by: Solveig Aune
        paragraphs:
          - >-
            Photos received for ${record}. The labels show 28 Wh for the receiver packs and 24 Wh
            for the field tablet, six packs in all, and the airline's special baggage desk has no
            difficulty with either size. They want the spares carried in the cabin with the
            contacts covered. A strip of tape and a freezer bag for each one is what most of our
            survey clients do.
          - >-
            The tube fits both aircraft and is confirmed in both directions, airline reference
            XB7Q2L. It has to be taken to the outsize counter after tagging, which at the
            departure airport is at the far end of the hall behind the lifts. In Porto it will
            come out at a separate hatch and often well after the suitcases, so don't give it up
            for lost too soon.
          - >-
            Do scrub the auger and any trowels before the flight home. I looked after a geology
            party last year who packed theirs straight from the field, and the screeners opened 7
            cases out of 8 to see what the dense lumps were. Everyone made the plane, but two of
            the cases followed a day later and one had been repacked by somebody with no feeling
            for it. Since then I've suggested leaving a photo of the properly packed case on top
            of the foam, so that whoever opens it can see how it goes back together.
      - by: Hamid Farouk
        paragraphs:
          - >-
            The equipment charges for ${record} come to 620 EUR for the round trip, tube included,
            which is the figure ${owner} was given on the phone. They appear on page two of the
            reissued itinerary as five separate lines. Flight times and seats are exactly as they
            were.
          - >-
            The airline attaches each extra piece to a named passenger, and the named person has
            to be at the desk when it's weighed. I've spread the cases over the first five people
            on the list in alphabetical order. If one of them is habitually late, tell me by
            Friday and I'll swap the names round. The same five are down for the return leg of
            ${record}. It makes no difference who actually pushes the trolley, but the tags and
            any tracing report will be in their names.
          - >-
            It's worth putting a sheet inside every lid with the contents, serial numbers and a
            mobile number, and peeling off old barcode stickers, as the sorters sometimes read
            them. I photograph my own bags at the desk out of habit. Describing a black case to a
            tracing agent is surprisingly hard.
      - by: Solveig Aune
        paragraphs:
          - >-
            Rang the airline again this morning, as I do for every group in the week before
            departure. All five pieces still show against ${record} on all four flights, and the
            battery note is on the booking where the check-in staff will see it.
          - >-
            ${owner} has weighed the cases packed and the heaviest is now 22 kg, having acquired a
            first aid kit and a mallet. It's still inside what was booked. Bear in mind that wet
            ropes and notebooks weigh more coming home than they did going out.
          - >-
            Marking the request as solved. The baggage confirmation is attached as a single page
            that prints well in black and white, and groups@skerrowgrouptravel.example reaches
            both Hamid and me if anything else comes up.
  - name: field-maps-readme
    format: readme
    title: "Offline maps and field sheets for ${record}"
    domain: cartalume.example
    parts:
      - heading: What you have downloaded
        paragraphs:
          - >-
            The bundle for ${record} has three offline maps: central Porto, the river mouth, and
            the stretch of valley where your terraces are. With them come a file of 26 waypoints
            and a set of printable field sheets. We made it up from the list of stops that
            ${owner} sent on the 4th, and our reference for the work is CL-2973.
          - >-
            Unpacked, everything takes about 780 MB, most of it the aerial pictures of the valley.
            Load it onto phones and tablets at home, then switch to flight mode and make sure you
            can still zoom in. There is good signal in town and on the ridges, and very little
            down between the walls where you'll be working.
          - >-
            The aerial pictures were flown two summers ago. Since then at least one slope near
            your second stop has been bulldozed and replanted, so if the ground and the screen
            disagree about the number of terraces, believe the ground.
      - heading: Waypoints
        paragraphs:
          - >-
            Waypoints for ${record} are named by day and order, so WED-03 is the third stop on
            Wednesday. Blue pins are study sites, green ones are places where a minibus can pull
            in, and the small grey ones are taps, toilets and cafés. Duarte added the grey ones
            from memory of his own walks and makes no promises about opening hours.
          - >-
            Two of the positions you gave us fell in the river. We think the minus sign and a
            digit were lost in copying, and have moved them to the nearest spots that fit your
            descriptions. They are THU-02 and THU-04, both marked with a question mark. ${owner},
            would you look at them against your own notes before the sheets are printed?
          - >-
            Positions are stored as ordinary latitude and longitude, while the paper sheets carry
            the national metric grid. Agree on one before people split into pairs. A class we
            supplied in the spring used both without saying which, and of 212 recorded points
            about 120 plotted neatly on the hillside and the rest somewhere off the coast of
            Africa. It took their tutor a weekend to untangle. Each of your sheets has a tick box
            at the top for which system was used, and it's there because of them.
      - heading: Printing the sheets
        paragraphs:
          - >-
            There are eight field sheets for ${record}, drawn at 1:2,500 for A4, each with a blank
            panel for sketches. They were designed to survive a black and white printer: walls are
            solid lines, paths are dashed and watercourses are dotted. Turn off any option to fit
            the page, or the scale bar and your ruler will part company.
          - >-
            Waterproof paper is worth having for the river mouth, where the spray carries a long
            way even on a fine day. It takes pencil well and felt pen not at all. We can print
            twelve full sets on it for 108 EUR and have them waiting at our counter in Porto,
            given three working days.
          - >-
            Contours are at five-metre intervals and come from a model that smooths over the
            terrace walls. A route that looks like a gentle stroll on paper may include a drop
            taller than you are, so follow the stone steps.
      - heading: Corrections and credits
        paragraphs:
          - >-
            When you find a locked gate, a vanished path or a spring we haven't shown, drop a pin
            and add a few words. We fold in corrections on the first Monday of each month, and a
            fair part of the valley map is owed to groups like yours. Notes from ${record} will be
            very welcome at mapas@cartalume.example once you're home and dry.
          - >-
            You may use extracts from the ${record} maps in reports, posters and talks without
            asking. Please keep the small credit line in the corner, since the base survey and the
            aerial pictures belong to others and we're obliged to name them.
          - >-
            For a figure in a journal, a screenshot will look woolly in print. Tell us the area
            and the column width and Duarte will draw a clean version with fewer labels, usually
            within the week.
  - name: porto-arrival-page
    format: page
    title: "Your week in Porto: ground notes for ${record}"
    domain: miradalva.example
    parts:
      - heading: Before you read on
        paragraphs:
          - >-
            We are the small office in Porto that has arranged the visits, meals and working room
            for ${record}. The notes here were put together for ${owner} and the rest of the
            party, and we add to them as things are confirmed. Inês wrote most of the practical
            parts and Vasco the parts about food, on which he can't be edited. Our file number for
            your group is MD-4718.
          - >-
            We have you as eleven people, arriving on Monday afternoon and leaving on Saturday
            morning. Tuesday is at the river mouth, Wednesday and Thursday are up the valley, and
            Friday is in town for the archive and for writing up. The valley transport for
            ${record} is with a coach firm who will write to you themselves.
          - >-
            Mainland Portugal keeps its clocks an hour behind most of the continent. Phones
            correct themselves, wristwatches and data loggers don't, and every time given in our
            programme is local time.
      - heading: Arriving
        paragraphs:
          - >-
            The airport is compact and you should be through it quickly, apart from the wait for
            any long or odd-shaped luggage. Inês will be in the arrivals hall with a yellow folder
            marked ${record}. She follows the flight on her phone and sets out when it takes off,
            so there's no need to send word of a delay. If you can't see her, stay by the pharmacy
            and she will find you.
          - >-
            The metro runs from under the terminal to the centre in about half an hour. We'll have
            a loaded travel card ready for each person, which spares you the queue at the
            machines. There are no gates, and it's easy to walk onto the platform without noticing
            the yellow readers, but the card must be touched on one at the start of each journey
            and again at every change. Inspectors are frequent and have heard all the stories.
          - >-
            The equipment cases for ${record} will go into town separately in Vasco's van, with
            one of you alongside to keep an eye on them. We learned to do it so after a party of
            architects took nine crates on the metro at rush hour. Eight crates and all of the
            architects got off at the right stop. The ninth went to the end of the line and was
            returned the next day, quite unharmed. The van has one passenger seat and no
            suspension to speak of, but it takes the river road, and whoever volunteers gets the
            best first view of the bridges.
          - >-
            Nothing is planned for Monday evening beyond a short walk to get your bearings and an
            early supper. People who have been up since four seldom take in a briefing, so we save
            ours for breakfast.
      - heading: Getting about on foot
        paragraphs:
          - >-
            Distances in Porto look trivial on a map and the map leaves out the hills. From the
            riverside to the working room we've taken for ${record} is only 900 metres, but it's
            uphill for all of them, and a group will need a good twenty minutes. Our programme
            allows for the climb. When you're making your own plans, try to arrange the day so
            that you go down more often than up.
          - >-
            The pavements are made of small stone cubes, polished by a great many feet, and in
            drizzle they are like soap. Rubber soles are the thing. In twelve years of looking
            after field parties we've had five twisted ankles, one of them on a mountain and the
            other four within sight of a cake shop. Watch the tram rails too, particularly when
            you're carrying something that hides your feet.
          - >-
            One member of ${record} has told us about a bad knee. We've worked out a version of
            each town walk that uses the funicular or a bus for the steep part and meets the
            others at the top, and it needs no announcement; a quiet word with Inês on the morning
            is enough.
          - >-
            The crowded trams and the viewpoints have their pickpockets, as anywhere. Carry bags
            in front and don't leave a phone on a café table by the street. Otherwise the centre
            is easy-going, and busy until late.
      - heading: Tuesday at the river mouth
        paragraphs:
          - >-
            Low water on the Tuesday of ${record} is at 10:20, and the whole day hangs on it. We
            leave at eight to be on the sand spit with the tide still falling, which gives you
            about three hours on the flats before the channels begin to fill. They fill from
            behind you, on the landward side, so Vasco will stand on the bank with a whistle and
            is not open to negotiation.
          - >-
            The inner part of the bay is a bird reserve. The warden has given permission for your
            two transects, under number RN-0614, provided you keep to the seaward side of the rope
            and fill in your holes. She may well come over to see what you're finding. She knows
            the place better than anyone and has photographs of the spit going back to before the
            breakwater was built.
          - >-
            We have borrowed boots for everybody, but are still missing sizes for three people on
            ${record}. ${owner}, could you chase them this week? If in doubt go one larger and
            bring thick socks. A tight boot is miserable, while a very loose one stays in the mud
            when its owner moves on.
          - >-
            Expect it to be colder at the coast than in town. A group of sediment students last
            June left the centre in sunshine and 26 degrees, wearing shorts, and met a sea fog at
            15. They had planned 24 cores and managed 10 before their fingers gave up. The same
            class came back this year with jumpers and a flask each, and finished all 24 with time
            left over for ice cream. There is no shelter on the spit and the nearest café is a
            quarter of an hour's walk, so whatever you might want to wear has to be carried out
            with you.
      - heading: The valley days
        paragraphs:
          - >-
            Both farms on the programme for ${record} are family places and you'll be there at
            their busiest season. They are glad to have you, but the pickers and tractors come
            first. Leave gates as you find them, keep tripods out of the rows being worked, and
            ask before photographing anyone. Please don't taste the grapes uninvited, although
            you'll almost certainly be invited.
          - >-
            Dona Amélia at the upper farm has notebooks of rainfall and wall repairs begun by her
            grandfather, and has agreed to bring them out on Thursday. They don't leave her
            kitchen table, but you may photograph the pages. She speaks quickly and the best
            remarks come while she's looking for something else, so it pays to have one person
            listening who isn't also holding the camera. The older volumes give rain in a measure
            of the grandfather's own, based on a particular jug. The jug survives, and a previous
            visitor worked out that one of them is near enough 8 mm.
          - >-
            The terrace walls are dry stone and the top course is often loose. Use the steps built
            into them, one person at a time, and look before putting a hand in a gap, where wasps
            like to nest. Inland it can be ten degrees hotter than in Porto with no shade at all;
            we load two litres of water a head for each valley day of ${record} and seldom bring
            any back.
          - >-
            Hosts won't accept money for their time and would be a little hurt by the offer.
            Something from your own country goes down very well, biscuits or a picture book for
            instance. What they like best of all is to hear afterwards what you found, even if
            it's a single page.
      - heading: Friday in the archive and the working room
        paragraphs:
          - >-
            The map room at the archive expects six readers from ${record} at ten, under
            appointment AH-2251. The river charts you asked for have been fetched from the store,
            all but one that is away being repaired. Bags and coats go in lockers, only pencils
            are allowed at the tables, and photographs are fine without flash. They close for
            lunch at one exactly and begin looking at you some time before.
          - >-
            The working room is above a stationer's, and is yours from Tuesday to Friday, eight in
            the morning until nine at night. It has a long table, a projector, a sink and a
            balcony where samples can dry. The hire is 480 EUR for the four days and is already in
            the quotation for ${record}. There are two keys, and the street door needs lifting
            slightly as you turn them.
          - >-
            Please don't rinse sediment down the sink. The building is older than its plumbing,
            though not by much, and a settling bucket stands under the draining board for the
            purpose. We empty it each evening when we come by to water the landlady's geraniums.
          - >-
            For printing, the stationer downstairs is quick and cheap and can do poster sizes by
            the next morning. He shuts between one and three, and likes files brought on a stick
            with the paper size in the name.
      - heading: Eating
        paragraphs:
          - >-
            Lunch on field days is a picnic from the bakery by our office: a filled roll, fruit
            and something with custard in it. For ${record} we have noted two vegetarians and one
            person who can't eat nuts, whose bag is packed separately and has a red sticker. Tell
            us of any change by four the afternoon before, as the baker starts when the rest of us
            are going to bed.
          - >-
            Restaurants don't really get going until eight. The bread, olives and cheese that
            arrive unasked are not a gift, but they cost little and you pay only if you eat them.
            A half portion is a normal thing to order and feeds most adults. Vegetarians should
            ask about the cabbage soup, which is regarded here as a vegetable dish in spite of the
            slice of sausage.
          - >-
            The closing dinner for ${record} is on Friday at a grill near the fishing harbour, at
            27 EUR a head for soup, fish, pudding and coffee. The fish is whatever came in and is
            cooked in the street, so wear something you don't mind smelling of smoke on the plane.
            If ${owner} wants to say a few words, before the pudding is the moment, since the
            football goes on afterwards.
          - >-
            Small cafés often take only local cards or cash, and dislike splitting a bill eleven
            ways. Anyone who needs a receipt for expenses should ask at the time of ordering. When
            the waiter asks for a number he means a tax number, and it's quite all right to say
            you haven't one.
      - heading: Weather, lost things and going home
        paragraphs:
          - >-
            Porto gets more rain than visitors expect, and it tends to arrive sideways. We look at
            the forecast and the swell every evening at six and pin the next day's plan to the
            door of the working room. Should the coast be unsafe on Tuesday, ${record} can swap it
            with Friday, when the tide is later but still usable; the archive has been warned and
            is good-natured about it.
          - >-
            For blisters, stings and colds, look for the green cross of a pharmacy, where the
            staff give sensible advice and usually speak English. One in each district stays open
            through the night, and its address is posted in the window of all the others. Bring
            enough of any regular medicine in its own box, because brand names differ.
          - >-
            On Saturday the van comes for the cases at seven and the party follows by metro a
            quarter of an hour later. Drop the room keys and the borrowed boots at our office on
            Friday evening if you can. Last season our groups left behind 14 chargers, 6 hats, a
            hand lens and one complete field notebook, so someone from ${record} might look along
            the balcony before locking up.
          - >-
            Until you travel, the best way to reach us is grupos@miradalva.example, which we read
            morning and evening even when we're out with another party. Once you're here, use the
            mobile number on the back of your travel card wallet. Inês answers at any hour and
            Vasco at most of them.
          - >-
            About a week after ${record} is over we'll write to ask what you would change. Blunt
            answers are the useful ones: the breakfast briefing, the luggage van and the settling
            bucket all began as somebody's complaint.
