documents:
  - name: basket-timeouts
    format: mail
    title: "Re: slow tax lookups in the checkout rehearsal"
    domain: tessingham-load.example
    parts:
      - by: Marit Oyelaran
        paragraphs:
          - >-
            Hi ${owner},
          - >-
            We replayed last Friday's lunchtime traffic against the build from ${record}
            overnight, 18,400 baskets in all. Most of it is dull in the way you want. The odd part
            is the tax lookup, which took about 210 milliseconds on the previous build and now
            takes nearer 640 for the first few minutes after a pod starts. It settles by itself,
            and no basket came out with the wrong total.
          - >-
            My guess is that the rate table is being loaded one region at a time, on first use,
            where it used to be read whole at start-up. I can't see your source, so take it as a
            guess. Dov has the traces under job TL-2207 and is better at reading them than I am.
          - >-
            Could you tell us whether the test merchant with the garden furniture catalogue is
            still meant to exist? Our script for ${record} asked for it 112 times and got an empty
            shop back each time. I have left those requests out of the charts for now, with a
            footnote so nobody thinks we lost them.
          - >-
            Thanks, Marit
      - by: Dov Lindqvist
        paragraphs:
          - >-
            Hello both,
          - >-
            Marit is mostly right. In the ${record} traces each region is fetched once per pod,
            but the fetches wait behind a single lock, so a shopper in the north can be stuck
            behind somebody else's lookup for the islands. With twelve pods starting together you
            get a little staircase on the graph, about four minutes long. I have put the three
            clearest traces at the top of the results folder.
          - >-
            We saw nearly the same shape at a ticket seller two winters ago. They spent a week
            blaming the database and had a quote of 7,800 for a bigger one before somebody noticed
            that the slow requests all belonged to young pods. The fix was nine lines that read
            the table before the health check answered. I still have the graph pinned above my
            desk, partly out of spite. Their traffic was about a tenth of yours, mind, and they
            restarted everything each night at three, so the only customers who ever met the slow
            pods were insomniacs and people abroad.
          - >-
            One caveat on our side: generator number three had its clock two seconds out until
            about 02:15, so a handful of requests appear to finish before they begin. Durations
            are measured on one machine and are fine. Only the merged timeline looks silly.
          - >-
            Dov
      - by: Marit Oyelaran
        paragraphs:
          - >-
            Hi again, ${owner},
          - >-
            The second replay of ${record} finished at 11:20, this time with a warm-up pass that
            touches every region before the shoppers arrive. The staircase has gone. Median time
            from basket to confirmation page was 380 milliseconds, against 395 for the old build,
            and memory stayed flat for the whole two hours. Gift cards combined with a discount
            code are still the slowest path, as they have been since spring. The worst single
            basket took 2.1 seconds and contained 140 tins of paint, which our script is allowed
            to do about once a night.
          - >-
            We always wipe the synthetic shoppers on Friday afternoon, so if one of your
            developers wants to poke at a particular basket, let me know before then and I will
            leave it standing. They are easy to spot in the admin screen because every one of them
            lives on Turnip Lane and has a surname beginning with Test.
          - >-
            I am out on Thursday for a school concert. Dov will be around, though he reads mail
            twice a day and no oftener. The written report on ${record} should run to six pages or
            so; say if you would rather have the charts as separate images, since last time they
            came out tiny on a phone.
          - >-
            All the best, Marit Oyelaran, Tessingham Load Testing
  - name: cache-misses
    format: ticket
    title: Dependency cache restored but packages rebuilt anyway
    domain: orrowcache.example
    parts:
      - by: Imogen Sarkis
        paragraphs:
          - >-
            Opening case OC-18826 from the chat with ${owner} this morning. On ${record} our
            plugin reported that it had restored the dependency cache, and then the install step
            compiled the image resizing package from source regardless. The job passed, but it
            took 19 minutes where the three before it took about seven.
          - >-
            What I have so far: the archive was 812 MB, it downloaded in 14 seconds, and its
            checksum matched. The lockfile has not changed since the ninth. Nothing on our status
            board for the period, and no other customer in the same region has written in, so I
            doubt that storage is involved. Unpacking took a further nine seconds and the runner
            had plenty of disk left afterwards, which rules out the two things I usually find.
          - >-
            The log pasted into chat stops just before the interesting bit, because the chat
            window cuts off long messages without saying so. I have since found the rest in the
            plugin's own diagnostics for ${record}, so there is no need to dig it out again.
            Passing to Wendell, who wrote the key logic.
      - by: Wendell Achterberg
        paragraphs:
          - >-
            Found it, I think. The base image used by ${record} moved up one minor version of the
            language runtime on Monday night. Our cache key is made from the lockfile and the
            operating system name, and neither changed, so we cheerfully handed back native
            modules built for the older runtime. The package manager noticed the mismatch and
            rebuilt them, which is the correct thing for it to do.
          - >-
            The irritating half is that we never save over an existing key. Every later job gets
            the same stale archive, does the same rebuild and throws the result away. A furniture
            retailer lived with exactly the same fault for five months last year and only noticed
            when their monthly total went from 9,000 build minutes to nearly 21,000. Nobody had
            complained, as the builds were all green. Their developers had simply got into the
            habit of pushing a change and going for a walk round the car park, and a couple of
            them were rather sorry when we fixed it and the results started coming back before
            they had found their coats.
          - >-
            Plugin release 4.12 puts the runtime version into the key. I reproduced the slow
            install on a scratch project, upgraded, and got one cold build followed by ordinary
            quick ones. The release notes call it a small fix, which is my wording and in
            hindsight a bit modest.
          - >-
            Unrelated, but while reading the file list for ${record} I saw that about a quarter of
            the archive is two old copies of a headless browser. They do no harm beyond a few
            seconds of download. A fresh key will drop them without anyone having to tidy up.
      - by: Imogen Sarkis
        paragraphs:
          - >-
            ${owner} tried the new plugin release on a branch cut from the same commit as
            ${record}. The first build took 18 minutes, as expected with an empty cache, and the
            next took six minutes and ten seconds. The archive is down to 604 MB. Test counts are
            identical on both, 1,127 passed and four skipped.
          - >-
            I have asked our docs people to reword the line that says the cache was restored,
            since it reads like a promise that the contents were useful. Their reference is
            DOC-7714. They batch wording changes at the end of each month, so the old text will be
            with us for a few weeks yet.
          - >-
            Leaving the case open until Monday in case the weekend's scheduled builds behave
            differently. If one does run long, a reply here with the job number and the rough time
            is plenty. I go through my open cases first thing each morning, before the phones
            start, and Wendell is watching the thread as well.
  - name: smoke-kit
    format: readme
    title: Till smoke kit for the checkout service
    domain: haddowbench.example
    parts:
      - heading: What is in the kit
        paragraphs:
          - >-
            The kit is a small program that behaves like an impatient shopper. It opens a test
            shop, fills a basket, changes its mind about the quantity, checks out and reads the
            receipt. We put the present version together for ${record}, after ${owner} asked for
            something that would finish while the kettle boils.
          - >-
            There are eleven journeys, one to a file, named for what the shopper is trying to do.
            The plain ones cover a single item, a mixed basket and collection from the shop. The
            awkward ones came out of real complaints: a voucher worth more than the order, an
            address with no postcode, and a customer who presses the back button on the
            confirmation page and then presses it again. Each journey makes its own shopper and
            empties its own basket at the end, so a failure in one does not leave a mess for the
            next.
          - >-
            All shoppers, products and card details in the fixtures are invented. The catalogue is
            a pretend bakery with 140 lines, chosen because it gives us goods sold by weight,
            goods sold by the dozen and two rates of tax in one basket.
      - heading: Running it
        paragraphs:
          - >-
            Unpack the archive anywhere and start the program called tillsmoke with the name of a
            test shop. It needs no installation and writes only to a results folder beside itself.
            Against the ${record} build a full pass took two minutes and five seconds on Oona's
            laptop, most of it spent waiting for the receipt mails to arrive in the dummy inbox.
          - >-
            Journeys run one after another on purpose. We did try them side by side, in the March
            version, and saved about a minute, but two shoppers kept buying the last sourdough
            loaf at the same moment and one of them would quite properly be told it was sold out.
            It took us three days and a rather stiff phone call to work out that the checkout was
            innocent.
          - >-
            To run a single journey, give its file name after the shop name. Adding the word
            slowly makes the shopper pause at each page, which is handy when you are showing
            somebody a fault over a shared screen.
      - heading: Reading the results
        paragraphs:
          - >-
            Each journey prints one line with its name, its time and either ok or the step at
            which it stopped. A stopped journey also leaves a picture of the page and the basket
            as the server last described it. Look at the picture first. In the trial passes for
            ${record}, both of the stops we had turned out to be a cookie notice sitting on top of
            the button.
          - >-
            Totals are compared to the penny, with no tolerance. Expected figures were worked out
            in a spreadsheet, separately from the service, so a disagreement means one of the two
            is wrong and it may well be us. The voucher journey, for instance, expects goods of
            18.00, a voucher of 25.00 and a remaining balance of 7.00, with nothing charged to the
            card.
          - >-
            Times in the results are always in UTC, whatever your machine thinks. When lining them
            up against the ${record} dashboards, remember that the graphs follow the browser's
            time zone and will look an hour out in summer.
      - heading: Known gaps
        paragraphs:
          - >-
            Nothing here exercises the phone wallets or the card readers on shop counters, since
            both need hardware. The Welsh receipt is checked for its figures but not its wording.
            A clean pass on ${record} says that the ordinary web checkout works for one shopper at
            a time, and very little about a busy Saturday.
          - >-
            The delivery slot journey fails between 23:00 and midnight because tomorrow's first
            slot has already closed. We know, it is logged as HB-1106, and Oona has a fix half
            written that picks the first open slot instead.
          - >-
            Questions and new journey ideas are welcome at kit@haddowbench.example. A sentence on
            what the shopper did and what they expected is enough to go on. We usually cut a new
            version on the first Tuesday of the month and list the changed fixtures at the top of
            the notes.
  - name: rehearsal-review
    format: page
    title: Notes from the checkout deployment rehearsal
    domain: pellwater-reliability.example
    parts:
      - heading: Why we were there
        paragraphs:
          - >-
            ${owner} asked us to sit in on a full rehearsal of ${record} and write down what we
            saw, including the boring parts. Two of us attended, Ines Carvalho in the room and
            Tobias Wren on a call with a poor microphone. The rehearsal used a copy of the
            checkout service filled with invented orders, and no shopper or merchant was touched
            at any point. Our job number is PW-2618.
          - >-
            The release itself is modest. It splits the delivery address into separate fields,
            replaces the library that draws receipts, and stops the basket page from asking the
            stock service the same question once for every line. The address work is the only part
            that alters stored data, and it took up most of the day's conversation as well as most
            of these notes.
          - >-
            Times come from the pipeline's own clock where we could get them and from Ines's
            notebook where we could not. The two disagree by up to a minute. Where somebody is
            quoted, they have seen the sentence and did not object, though one asked us to take
            out an adjective.
      - heading: How the morning went
        paragraphs:
          - >-
            The build for ${record} started at 09:05 and had produced an image by 09:14. Unit
            tests accounted for four of those minutes and the front-end bundle for three. There
            was then a gap of eleven minutes in which nothing at all happened, because the person
            driving was waiting for a chat notification and the notification had gone to a channel
            that was archived in June.
          - >-
            New pods began taking traffic at 10:02, two at a time, and the last old one was gone
            by 10:19. The simulated shoppers kept buying throughout. We counted 6,240 completed
            orders across the changeover and matched every one to a receipt and a stock movement
            afterwards, which took longer than the deployment did and was the most reassuring
            thing we did all day. About 200 of the orders began on an old pod and finished on a
            new one. We looked at those separately, and the only trace of the crossing was an
            address form that changed shape when the shopper went back a page.
          - >-
            One old pod from before ${record} hung about for a full five minutes after being told
            to stop. It was holding a connection open for the live order screen that merchants
            leave running behind the counter. The screen reconnected by itself once the pod went,
            but it showed a grey banner in the meantime, and a shopkeeper with a queue would
            probably have picked up the phone.
          - >-
            We broke for lunch at 12:15 with the new version running and left the simulated
            traffic on. Nobody had planned it as a test, but the unattended hour showed memory
            levelling off at about 410 MB a pod, a little under the old figure.
      - heading: The address change
        paragraphs:
          - >-
            The rehearsal copy held 2.4 million saved addresses. The script in ${record} works
            through them in batches of 5,000 and finished in 26 minutes, without holding any lock
            long enough to show on the order graphs. The old single-line column stays in place and
            is still written to, so both versions of the service can read every row while they
            overlap.
          - >-
            About 1,900 addresses could not be split and were left as they were, with a note
            against each. We read a couple of hundred. Most are flats described in ways the parser
            has not met, such as rear of the chemist, or boats with a mooring and no street. The
            sample was generated to mimic the real mix, so expect a similar handful in earnest.
            Those shoppers will simply be shown their old line and asked to confirm it.
          - >-
            Tobias was involved in a similar change at a seed merchant some years back, where the
            trial took a quarter of an hour and the real thing took most of a night. The trial
            database had been freshly restored and was beautifully compact, while the live one
            carried eight years of dead rows and an index nobody remembered. The overtime came to
            3,200. He has asked how old a database is at the start of every job since. The copy
            used here was restored the evening before, so it has the same flattering tidiness, and
            we would think of the 26 minutes as a best case when telling the support desk how long
            the work might take.
          - >-
            The progress message printed by the script counts batches but does not say how many
            there are in total. Three different people asked whether it was nearly done. A total
            and a rough finishing time would be a ten-minute change, and worth making before
            ${record} goes out for real.
      - heading: Receipts
        paragraphs:
          - >-
            We printed twenty receipts from the old build and twenty from ${record} and held them
            up to the window in pairs. The figures agree on all of them. The new library sets text
            very slightly wider, so a product name that just fitted before now wraps, and on the
            narrow paper used by market stalls a long order comes out roughly a finger's width
            longer. Nobody present thought merchants would mind.
          - >-
            Logos with a transparent background came out on a black square in the first print run.
            Ines noticed only because one of the invented shops has a logo of a white goose, which
            suddenly looked rather good. The cause was a missing background colour in the
            template, it was corrected during the afternoon, and the reprints were clean. The pair
            is in the evidence folder as sample R-117.
          - >-
            Receipts already issued are stored as finished files and are not drawn again, so a
            shopper who opens last month's order after ${record} will see exactly what they saw at
            the time. We checked six, byte for byte, because an accountant is sure to ask.
      - heading: Dashboards and alerts
        paragraphs:
          - >-
            The main checkout dashboard has 28 panels, and during the whole of ${record} we saw
            people look at four: orders completed, response time, pod count and database
            connections. Two of the others have shown no data since a metric was renamed in the
            spring. We would move the useful four to the top row and let the rest sink, without
            holding a meeting about it.
          - >-
            Calls to the stock service fell by about two thirds once the new basket page was
            serving everyone, which is the intended effect. It also looks exactly like an outage
            if you work on the stock service and have not been told. Their on-call engineer
            appeared at the door within ten minutes, holding a sandwich. A short note to that team
            the day before would spare them the stairs.
          - >-
            The deployment marker, the thin vertical line on each graph, is drawn when the
            pipeline starts and not when traffic moves. For ${record} it sat almost an hour to the
            left of anything interesting. Someone reading the graphs cold next month could easily
            conclude that the release changed nothing and that some other event came along
            afterwards.
      - heading: Going back
        paragraphs:
          - >-
            After lunch we asked the team to return to the previous version without looking
            anything up beforehand. It took eight minutes, two of them spent finding the right
            page of the runbook, which is filed under the service's former name. Baskets that were
            open at the time survived, and orders placed under ${record} displayed properly in the
            old admin screens, addresses included.
          - >-
            One wrinkle: an address edited while the old version is back in charge updates only
            the single-line column, leaving the new fields out of date. When the team rolled
            forward again, seven of our simulated shoppers were offered the house they had just
            moved out of. A developer had a fix by teatime, comparing the two edit times on read,
            and we watched it pass with the same seven shoppers. The case has been added to the
            ordinary test suite under the name moved house twice, so it should not depend on
            anybody remembering our visit.
          - >-
            The runbook's screenshots show a console that has since been redesigned, and the
            button described as blue is now grey and on the other side. We generally prefer words
            to pictures in runbooks for exactly that reason. Ines has marked up a paper copy and
            left it on the desk by the window.
      - heading: What merchants will notice
        paragraphs:
          - >-
            For most shops the only visible sign of ${record} will be the address form, which now
            has separate boxes for flat, building and street. The daily orders spreadsheet gains
            three columns at the far right. Existing columns keep their names and their order,
            which matters more than it sounds, since a good many merchants have label printers
            that pick fields by position.
          - >-
            A greengrocer we worked with on another platform once lost a Saturday morning to a new
            column inserted in the middle of such a file. Her printer turned out 260 labels with
            the phone number where the town should be, and the courier took them all before anyone
            looked. Redelivery cost her 1,150 and she still brings it up. We were glad to find
            that somebody here had already thought of it.
          - >-
            The draft announcement for ${record} is accurate but opens with two sentences about
            data modelling. We suggest starting with a picture of the new form and the words
            nothing for you to do. The help article also needs its example address changing, as
            the present one does not fit the new boxes.
      - heading: What it cost
        paragraphs:
          - >-
            The rehearsal environment ran for 27 hours, including the restore on the evening
            before, and the cloud console puts it at 214 for compute and 19 for storage. Five
            staff gave up most of a day. Set beside the previous rehearsal, which ran to 610
            because nobody switched it off over a bank holiday, the teardown timer added since
            then has already earned its keep.
          - >-
            Generating the invented orders was the slowest piece of preparation for ${record}, at
            a little over six hours. The generator makes each shopper from scratch, surname and
            all, on a single core. Keeping the finished data set as a snapshot would cut the wait
            to the length of a restore, and would also make one rehearsal comparable with the
            next, which at present they are not quite. The snapshot would be about 28 GB, and Ines
            has left the generator's seed in the evidence folder.
          - >-
            Our own time came to two days each, as estimated, with half a day of writing. We did
            not use the spare afternoon that had been pencilled in for a second session, and Ines
            has released the meeting room.
      - heading: Loose ends
        paragraphs:
          - >-
            We did not see ${record} under anything like a seasonal peak. The simulated traffic
            was modelled on an ordinary Wednesday, and the last weekend before the winter holidays
            runs at about five times as much. Nothing we observed suggests trouble, and the
            lighter load on the stock service should help, but we would not want these notes
            quoted as evidence either way.
          - >-
            Refunds on orders placed before the change were tried only twice, by Tobias, at the
            very end, with people putting their coats on. Both worked. A partial refund on an
            order split between two delivery addresses was not tried at all, because none of us
            could find the screen for creating one. Somebody who knows the admin pages could
            settle it in a quarter of an hour.
          - >-
            If ${owner} or anyone else who was in the room remembers the day differently, please
            leave a comment beside the paragraph in question. We read comments on Mondays and
            Thursdays and correct the text in place, with the date. Practical questions about the
            evidence folder can go to desk@pellwater-reliability.example, where Ines will usually
            be the one who answers.
          - >-
            We normally come back about a fortnight after a release for a short chat about what
            the rehearsal failed to predict. There is always something, and it is the part of the
            work we learn most from. For ${record} any morning would suit us, and Tobias has
            promised to buy a better microphone first.
